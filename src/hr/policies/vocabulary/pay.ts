import type { Concept } from "./concept.js";

export const PAY: readonly Concept[] = [
  {
    incidental: true,
    names:
      "salary, pay, paid, wage, compensation, remuneration, earnings, ctc, payment, base pay, pay scale, pay band, salary band, pay grade",
    cues: "earn, make here, money, income, package, take home, get paid, lakh, comp, person makes, people make, i make, we make, they make, pay level",
  },
  {
    near: ["salary"],
    names: "negotiation, negotiate",
    cues: "haggle, bargain, counter offer, counteroffer, ask for more, push for more",
  },
  {
    near: ["salary"],
    names:
      "payday, pay day, pay date, pay cycle, payment cycle, payroll, getting paid, pay period, paycheck, staff payments",
    cues: "credited, deposited, get paid, salary come, salary arrive, hit account, reach account, in bank, land in account, when paid, salary paid, wages paid, money come, money arrive, disbursed, transferred, pay arrive, pay come, end of month, first salary, first pay",
  },
  {
    names: "bank account, bank details, direct deposit, ifsc, iban, sort code",
    cues: "account number, changed bank, new bank, switch bank",
  },
  { near: ["payday"], names: "payslip, pay slip, pay stub, paystub, salary slip" },
  {
    near: ["salary"],
    names:
      "pay rise, pay raise, raises, salary increase, pay increase, increment, hike, pay review, salary review, merit increase",
    cues: "get raise, ask for raise, for raise, next raise, annual raise, more money, pay go up, salary go up, salary revised, bump, market rate, underpaid, appraisal cycle, cost of living, inflation, salary reviewed, pay reviewed, salary bump, earn more, paid more",
  },
  {
    names: "bonus, incentive, commission, variable pay, profit sharing",
    cues: "reward, payout, 13th month, thirteenth month, on top of salary, extra cash, lump sum, windfall",
  },
  {
    names:
      "equity, stock option, stock grant, company stock, esop, rsu, vest, cliff, share option, espp, stock purchase",
    cues: "stock, shares, ownership, stake, options, own part, piece of company, shareholder, slice of company, percent of company, strike price, exercise options, dilution, cap table, grant, part of company, share of company, own company stock",
  },
  {
    names:
      "pension, retirement, retire, provident fund, pf, epf, 401k, superannuation, nps, gratuity fund, social security, national insurance",
    cues: "nest egg, old age, roth, ira, uan",
  },
  { names: "gratuity" },
  {
    names: "tax, tds, withholding, paye, form 16, w2, p60, deduct, deduction",
    cues: "taxman, irs, hmrc, withheld, taken out, cut from, pan, w4",
  },
  { names: "housing, house rent, hra, rent allowance, lta, leave travel", cues: "rent" },
  { names: "loan, salary advance, pay advance", cues: "borrow money, advance on" },
  {
    names: "expense, reimburse, reimbursement, receipt, per diem, out of pocket",
    cues: "claim back, money back, pay me back, paid back, own money, own pocket, refund, claim, bought, paid for, spent, recover cost, repay, repaid, bill, out of own, foot bill, get refunded, compensated for, expensed, petty cash, spent on, cover cost",
  },
  {
    near: ["expense"],
    names:
      "company card, corporate card, debit card, credit card, procurement, purchase order, spending",
    cues: "buy something, need to buy, purchase, subscription, subscribe, licence, license, saas",
  },
  {
    incidental: true,
    names: "finance, financial, accounting, bookkeeping, cfo",
    cues: "accounts, accountant, invoice, runway, burn rate",
  },
  {
    incidental: true,
    names: "budget, allowance, stipend, subsidy, subsidize, subsidise",
    cues: "pay for, fund, sponsor, spend",
  },
  {
    near: ["expense"],
    names:
      "travel, business trip, work trip, flight, airfare, fare, hotel, business class, lodging, first class",
    cues: "trip, fly, plane, taxi, cab, uber, train ticket, economy, airline, airport, legroom, upgrade seat, premium economy, airbnb, layover, rail, flying, flew, place to stay, on road, red eye",
  },
  { names: "mileage, per mile, per kilometre, per km" },
  { names: "relocation, relocate, moving cost, moving expenses", cues: "move city, moving house" },
  { names: "visa, immigration, work permit, green card, h1b" },
  {
    names:
      "commute, commuter, shuttle, season ticket, cycle to work, transport, public transport, bus stop, metro station",
    cues: "bus pass, metro, subway, bus, cycling, bicycle, ride to work, by train, cycle in, bike in, bike to work",
  },
  {
    names: "parking, car park",
    cues: "park, car, scooter, bike, motorbike, motorcycle, two wheeler, vehicle, garage, drive in, drive to",
  },
  { names: "company car, car lease, car allowance, fuel" },
];
