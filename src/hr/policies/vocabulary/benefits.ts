import type { Concept } from "./concept.js";

export const BENEFITS: readonly Concept[] = [
  {
    names:
      "health insurance, medical insurance, healthcare, health plan, medical coverage, medical cover, mediclaim, health cover, hospital, hospitalization, hospitalisation, medical plan, medical benefit, medical expenses, hospital expenses, group health, hsa, fsa, cobra",
    cues: "medical, doctor, medical bills, admitted, surgery, prescription, premium, insured, copay, medical card, health card, treatment, clinic, health benefit, insurance, insurer, deductible, inpatient, outpatient, icu, ambulance, emergency room, medicine, medication, pharmacy, physio, specialist, ppo, hmo, tpa, sum insured, pre existing, in network, open enrollment, operation, health costs, ward, discharge",
  },
  {
    incidental: true,
    names: "cashless, direct billing",
    cues: "upfront, up front, pay first, pay hospital",
  },
  {
    names: "dental, dentist",
    cues: "teeth, tooth, braces, root canal, filling, orthodontist, cavity, crown, wisdom",
  },
  {
    names:
      "vision coverage, vision insurance, vision care, vision plan, and vision, optical, eye test, eye care",
    cues: "vision, glasses, spectacles, contact lenses, eye, optician, optometrist, lasik, eyesight, lenses, eyeglasses, eyewear, contacts",
  },
  {
    names:
      "life insurance, life assurance, life cover, death in service, death and dismemberment, accidental death, term life",
    cues: "beneficiary, nominee, if i die, i were to die, i pass away, death benefit, happens to me",
  },
  {
    names: "disability insurance, income protection, term disability, workers compensation",
    cues: "unable to work, not work for, not able to work, incapacitated, income protected, lose income, off for months",
  },
  {
    names:
      "disability, disabled, reasonable adjustment, reasonable accommodation, accessibility, reasonably accommodate",
    cues: "wheelchair, adhd, dyslexia, chronic, blind, deaf, autism, autistic, neurodivergent, impairment, impaired, hard of hearing, handicap, screen reader, special needs, mobility, crutches, adjustments, accommodation, differently abled",
  },
  {
    incidental: true,
    names: "spouse, wife, husband, domestic partner, dependent, dependant, cohabitant",
    cues: "partner, family, hubby, significant other, other half, better half",
  },
  {
    incidental: true,
    names: "child, children, kid, son, daughter, stepchild",
    cues: "toddler, teenager, teen, stepson, stepdaughter",
  },
  {
    incidental: true,
    names: "family member, immediate family, loved one, grandparent, sibling",
    cues: "mother, father, mom, mum, dad, grandmother, grandfather, grandma, grandpa, brother, sister, uncle, aunt, stepmother, stepfather, in law, relative, cousin, nephew, niece, granny, parent, nan, nana, gran, grandad, granddad, grandson, granddaughter, stepdad, stepmom, next of kin, folks",
  },
  {
    names: "childcare, child care, daycare, day care, creche, nursery, nanny",
    cues: "babysitter, preschool, after school",
  },
  { names: "fertility, ivf, egg freezing" },
  {
    near: ["burnout"],
    names:
      "mental health, wellbeing, well being, counselling, counseling, counsellor, counselor, therapy, therapist, psychologist, psychiatrist, employee assistance, eap, emotional health, psychotherapy, psychological",
    cues: "anxiety, anxious, depressed, depression, stress, panic, feeling low, struggling, lonely, someone to talk to, emotional, mental, mood, sad, shrink, feeling down, seems down, really down, been down, rough patch, hard time, tough time, not coping, not cope, crying, breakdown, suicidal, self harm, trauma, ptsd, bipolar, ocd, insomnia, not sleep, withdrawn, upset, distress, professional help, talk to professional, not themselves, miserable, hopeless",
  },
  {
    near: ["mental health"],
    names: "burnout, burned out, burnt out, overworked, fatigue, work life balance, overwork",
    cues: "exhausted, drained, tired, overwhelmed, worn out, stress, no energy, unmotivated, demotivated, lost motivation, no motivation, lost interest, fried, frazzled, running on empty, running on fumes, knackered, irritable, snapping, too much work, workload, swamped, long hours, dread, wiped out, run down",
  },
  {
    names: "gym, fitness, yoga, sports club, wellness program, wellness allowance",
    cues: "workout, exercise class, pilates, swimming, personal trainer, peloton",
  },
  {
    names:
      "meal, lunch, food, snack, canteen, cafeteria, kitchen, kitchenette, pantry, fridge, refrigerator, beverage",
    cues: "eat, coffee, tea, dinner, breakfast, biscuit, cookie, milk, juice, fruit, sandwich, leftovers, tiffin, microwave, hungry, vegetarian, vegan, dietary, allergy, groceries, catering",
  },
  {
    names:
      "learn, training, education, courses, online course, tuition, certification, professional development, upskill, learning budget, continuing education, study assistance",
    cues: "course, udemy, coursera, new skill, study, class, degree, mba, exam, workshop, books, bootcamp, seminar, lesson, skill, school, college, university, textbook, certificate, masters, pluralsight, mooc, diploma, phd, qualification, tutorial, webinar, night school, evening class, self improvement, self development, teach myself, get better at, level up, brush up, ebook, kindle, cert, certified",
  },
  { names: "library", cues: "borrow book, lend book, borrow" },
  {
    near: ["learn"],
    names: "conference, meetup, summit, speaker, speaking at, honorarium, symposium",
    cues: "give talk, present at, keynote, presenting, presentation, talk at, speak at, convention, expo, trade show, industry event, on stage, lecture, cfp, public speaking, talk accepted, invited to speak",
  },
  {
    names: "mentor, mentorship, coach, coaching, buddy",
    cues: "guide career, career advice, advisor, adviser, guidance from, advise me, guide me, role model, sounding board, show me ropes, someone experienced, someone senior, learn from",
  },
  {
    names: "charity, charitable, donation, donate, nonprofit, non profit, ngo, fundraising",
    cues: "good cause, give money, relief fund, philanthropy, cause i, relief, fundraiser, orphanage, shelter, food bank, red cross, unicef, csr, giving back, give back, needy, worthy cause, victims",
  },
  { names: "volunteer, volunteering, community service" },
  {
    names: "referral, referrer",
    cues: "refer, recommend friend, recommend someone, recommend candidate, bring in friend, friend hired, friend get hired, friend of mine, hire friend, hire someone i, friend join, finder's fee, introduce, recommend, bring in someone, someone i know, friend apply, referred, bounty, put forward, vouch for, ex colleague, former colleague",
  },
  { names: "recognition award, service award, work anniversary, employee of month", cues: "kudos" },
  { names: "discount, voucher, coupon" },
  { incidental: true, names: "benefit, perk" },
];
