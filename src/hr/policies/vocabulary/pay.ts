import type { Concept } from "./concept.js";

export const PAY_AND_BENEFITS: readonly Concept[] = [
  {
    incidental: true,
    names: "salary, pay, paid, wage, compensation, remuneration, earnings, ctc, payment",
    cues: "earn, make here, money, income",
  },
  {
    near: ["salary"],
    names:
      "payday, pay day, pay date, pay cycle, payment cycle, payroll, getting paid, pay period, paycheck",
    cues: "credited, deposited, get paid, salary come, salary arrive, hit account, reach account, in bank, land in account, when paid, salary paid, wages paid",
  },
  { near: ["payday"], names: "payslip, pay slip, pay stub, paystub, salary slip" },
  {
    near: ["salary"],
    names:
      "pay rise, pay raise, raises, salary increase, pay increase, increment, hike, pay review, salary review, merit increase",
    cues: "get raise, ask for raise, for raise, next raise, annual raise, more money, negotiate, pay go up, salary go up, salary revised, bump, adjusted, revision, market rate, underpaid",
  },
  { names: "bonus, incentive, commission, variable pay", cues: "reward" },
  {
    names: "equity, stock option, stock grant, company stock, esop, rsu, vest, cliff, share option",
    cues: "stock, shares, ownership, stake, options, own part, piece of company",
  },
  { names: "pension, retirement, retire, provident fund, pf, epf, 401k, superannuation, nps" },
  { names: "gratuity" },
  { names: "tax, tds, withholding, paye, form 16, w2, p60" },
  { names: "loan, salary advance, pay advance", cues: "borrow money, advance on" },
  {
    names: "expense, reimburse, reimbursement, receipt, per diem, out of pocket",
    cues: "claim back, money back, pay me back, paid back, own money, own pocket, refund, claim, bought, paid for, spent, recover cost, repay, repaid, bill, invoice",
  },
  {
    incidental: true,
    names: "budget, allowance, stipend, subsidy, subsidize, subsidise",
    cues: "pay for, fund, sponsor, spend",
  },
  {
    near: ["expense"],
    names: "travel, business trip, work trip, flight, airfare, fare, hotel, business class",
    cues: "trip, fly, plane, taxi, cab, uber, train ticket, economy",
  },
  { names: "mileage, per mile, per kilometre, per km" },
  { names: "relocation, relocate, moving cost, moving expenses", cues: "move city, moving house" },
  { names: "visa, immigration, work permit, green card, h1b" },
  {
    names: "commute, commuter, shuttle, season ticket, cycle to work, transport",
    cues: "bus pass, metro",
  },
  { names: "parking, car park", cues: "park, car, scooter, bike" },
  { names: "company car, car lease, car allowance, fuel" },
  {
    names:
      "health insurance, medical insurance, healthcare, health plan, medical coverage, medical cover, mediclaim, health cover, hospital, hospitalization, hospitalisation",
    cues: "medical, doctor, medical bills, admitted, surgery, prescription, premium, insured, copay, medical card, health card, treatment, clinic, health benefit, insurance",
  },
  { names: "dental, dentist", cues: "teeth, tooth, braces" },
  {
    names:
      "vision coverage, vision insurance, vision care, vision plan, and vision, optical, eye test, eye care",
    cues: "vision, glasses, spectacles, contact lenses, eye",
  },
  {
    names: "life insurance, life assurance, life cover, death in service, death and dismemberment",
  },
  {
    names: "disability, disabled, reasonable adjustment, reasonable accommodation, accessibility",
    cues: "wheelchair, adhd, dyslexia, chronic",
  },
  {
    incidental: true,
    names: "spouse, wife, husband, domestic partner, dependent, dependant",
    cues: "partner, family",
  },
  { incidental: true, names: "child, children, kid, son, daughter" },
  {
    incidental: true,
    names: "family member, immediate family, loved one, grandparent, sibling",
    cues: "mother, father, mom, mum, dad, grandmother, grandfather, grandma, grandpa, brother, sister, uncle, aunt, stepmother, stepfather, in law, relative, cousin, nephew, niece, granny, parent",
  },
  { names: "childcare, child care, daycare, day care, creche, nursery, nanny" },
  { names: "fertility, ivf, egg freezing" },
  {
    near: ["burnout"],
    names:
      "mental health, wellbeing, well being, counselling, counseling, counsellor, counselor, therapy, therapist, psychologist, psychiatrist, employee assistance, eap",
    cues: "anxiety, anxious, depressed, depression, stress, panic, feeling low, struggling, lonely, someone to talk to, emotional, mental, mood, sad, shrink",
  },
  {
    near: ["mental health"],
    names: "burnout, burned out, burnt out, overworked, fatigue",
    cues: "exhausted, drained, tired, overwhelmed, worn out, stress",
  },
  { names: "gym, fitness, yoga, sports club", cues: "workout" },
  {
    names: "meal, lunch, food, snack, canteen, cafeteria, kitchen, kitchenette, pantry",
    cues: "eat, coffee, tea, dinner, breakfast, fridge",
  },
  {
    names:
      "learn, training, education, courses, online course, tuition, certification, professional development, upskill",
    cues: "course, udemy, coursera, new skill, study, class, degree, mba, exam, workshop, books, bootcamp, seminar, lesson, skill, school, college, university, textbook, certificate, masters",
  },
  {
    near: ["learn"],
    names: "conference, meetup, summit, speaker, speaking at",
    cues: "give talk, present at, keynote, presenting, presentation, talk at, speak at, panel",
  },
  {
    names: "mentor, mentorship, coach, coaching, buddy",
    cues: "guide career, career advice, advisor, adviser, guidance from",
  },
  {
    names: "charity, charitable, donation, donate, nonprofit, non profit, ngo, fundraising",
    cues: "good cause, give money, relief fund, philanthropy, cause i",
  },
  { names: "volunteer, volunteering, community service" },
  {
    names: "referral, referrer",
    cues: "refer, recommend friend, recommend someone, recommend candidate, bring in friend, friend hired, friend get hired, friend of mine, hire friend, hire someone i, friend join, finder's fee, introduce, recommend, bring in someone, someone i know, friend apply",
  },
  { names: "discount, voucher, coupon" },
  { incidental: true, names: "benefit, perk" },
];
