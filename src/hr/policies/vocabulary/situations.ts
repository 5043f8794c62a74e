/** A concept, by its first name, that a question means when it has a word from each of two lists. */
export type Situation = [concept: string, one: string, other: string];

const FRIEND =
  "friend, buddy, pal, mate, classmate, roommate, flatmate, acquaintance, neighbour, neighbor, someone i know";
const RELATIVE =
  "mother, father, mom, mum, dad, parent, wife, husband, spouse, partner, brother, sister, son, daughter, child, kid, grandmother, grandfather, grandma, grandpa, uncle, aunt, cousin, relative, family";
const COLLEAGUE =
  "colleague, coworker, co worker, teammate, intern, trainee, someone on team, someone at work, someone in office";
const BOSS = "manager, boss, supervisor, lead";
const EMPLOYER = `${BOSS}, company, employer, management, hr, admin, anyone, someone, they`;
const DEVICE = "laptop, computer, macbook, mac, phone, device, tablet, ipad, machine";
const PAY = "salary, pay, paid, wage, money, paycheck, compensation";

export const SITUATIONS: readonly Situation[] = [
  ["bereavement", RELATIVE, "lost, lose, loss, passed, passing, wake"],
  ["carer", RELATIVE, "elderly, ageing, aging, nurse, caring"],
  ["parental leave", "child, kid, son, daughter", "arrive, on way, welcome, due, bring home"],
  ["life insurance", "get, receive, payout, money", "i die, i died, i am killed"],
  ["sabbatical", "years, anniversary", "break, breather, pause, months away, own thing"],
  [
    "remote",
    "work, working",
    "hometown, village, parents place, parents house, flat, apartment, elsewhere, somewhere else, travelling, traveling",
  ],
  [
    "working hours",
    "when, time, early, late",
    "come in, be in, be at office, day start, day end, leave office",
  ],
  ["payday", PAY, "when, which day, what day, which date, what date"],
  ["pay rise", PAY, "increase, review, revise, go up, goes up, raise, grow, adjust"],
  ["expense", "paid, bought, spent, purchased", "back, myself, own card, personal card"],
  [
    "learn",
    "pay for, fund, sponsor, budget, cover",
    "book, subscription, program, programme, language",
  ],
  ["conference", "talk, speak, present, speech", "event, invited, organiser, organizer, audience"],
  ["charity", "give, gave, contribute, support", "cause, foundation, flood, disaster, poor"],
  [
    "referral",
    FRIEND,
    "hire, job, join, apply, role, position, opening, vacancy, candidate, resume, cv",
  ],
  [
    "guest",
    `${FRIEND}, ${RELATIVE}`,
    "to office, at office, in office, into office, see office, sit with, come to work, bring to work",
  ],
  ["dating", COLLEAGUE, "date, love, fancy, seeing, feelings, ask out, asking out"],
  ["gift", "supplier, vendor, client, customer", "sent me, gave me, offered me, accept, treat"],
  [
    "confidential",
    `${FRIEND}, family, outside, online, public`,
    "client project, client work, client name, internal, company information, roadmap",
  ],
  [
    "privacy",
    EMPLOYER,
    "read, look at, looking at, listen, go through, check on, open bag, search",
  ],
  ["one on one", BOSS, "how often, regularly, weekly, sit down, catch up"],
  [
    "feedback",
    `${COLLEAGUE}, ${BOSS}`,
    "could improve, doing wrong, did wrong, did well, quality of work",
  ],
  [
    "promotion",
    "where, see myself, future, plan",
    "five years, 5 years, few years, long term, long run",
  ],
  ["complaint", `${COLLEAGUE}, ${BOSS}`, "rude, unfair, mean to, mistreat, problem, trouble with"],
  [
    "mental health",
    COLLEAGUE,
    "worried about, going through, opened up, confided, not okay, not ok",
  ],
  [
    "disciplinary",
    "fired, sacked, dismissed, terminated, lose job",
    "get me, grounds, what kind, what things, reasons",
  ],
  ["find my device", DEVICE, "lost, stolen, missing, left, forgot"],
  ["damage", DEVICE, "water, coffee, tea, fell, drop, dead, crack"],
  ["personal details", "change, update, new, moved", "address, surname, name, number, bank"],
  [
    "policy change",
    "policy, policies, rule, handbook",
    "change, alter, suggest, disagree, propose, improve, update, amend, edit, outdated",
  ],
  ["status update", "write, post, summary, summarise, summarize", "week, weekly, friday"],
];
