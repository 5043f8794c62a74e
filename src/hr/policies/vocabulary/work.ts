import type { Concept } from "./concept.js";

export const EMPLOYMENT: readonly Concept[] = [
  {
    near: ["termination"],
    names:
      "resign, resignation, notice period, period of notice, terminate employment, at will employment, leaving company, offboarding, exit interview",
    cues: "quit, last day, hand in notice, give notice, two weeks notice, leave job, step down, walk away, another job, new job, leave company, leave for good, move on, end employment, end contract, walk out",
  },
  {
    near: ["disciplinary"],
    names: "termination, terminate, dismissal, dismiss, at will employment",
    cues: "fire, fired, sack, let go, let me go, lose job, without reason, without cause, job security, kicked out, laid off",
  },
  { names: "severance, redundancy, redundant, layoff, laid off, retrenchment" },
  {
    names:
      "probation, probationary, trial period, introductory period, permanent employee, permanent status",
    cues: "permanent, confirmed, on trial, trial, full member, confirmation, first months, first three months",
  },
  {
    names:
      "onboarding, induction, first day, first week, new hire, new joiner, new starter, new employee",
    cues: "day one, just joined, joining, start monday, starting next, when i start, newcomer, new here",
  },
  {
    names: "hiring, recruit, candidate, applicant, interview, vacancy, open position",
    cues: "job opening",
  },
  { names: "background check, reference check, criminal record" },
  {
    names:
      "performance review, appraisal, performance evaluation, performance rating, performance improvement, pip",
    cues: "performance, rated, graded",
  },
  {
    near: ["performance review"],
    names: "promotion, career, progression, growth plan",
    cues: "promoted, next level, move up",
  },
  {
    names: "transfer, internal mobility, internal move, secondment",
    cues: "change team, switch team",
  },
  {
    names: "goal, objective, okr, key result, kpi, target",
    cues: "quarterly plan, priorities, measure success",
  },
  {
    names: "one on one, 1:1, one to one, check in",
    cues: "catch up, meet manager, meet with manager, meet boss, meet with boss, sit down with, private meeting",
  },
  { names: "feedback, criticism, critique, criticize, criticise, praise" },
  { incidental: true, names: "manager, supervisor, boss, team lead, line manager" },
  { incidental: true, names: "colleague, coworker, co worker, teammate, team member, peer" },
  { incidental: true, names: "approval, approve, permission, sign off, authorise, authorize" },
  {
    names:
      "employment letter, experience letter, relieving letter, proof of employment, employment verification, reference letter",
  },
  { names: "trade union, labor union, labour union, collective bargaining, works council" },
];

export const CONDUCT: readonly Concept[] = [
  {
    near: ["complaint", "code of conduct"],
    names: "harassment, harass, bully, bullying, intimidation, posh, unwelcome, abuse",
    cues: "inappropriate, creepy, touched, groped, stalk, lewd, advances, hitting on, threatened, yell, uncomfortable, offensive, sexual, comments about, jokes, flirt, creep, molest, assault, without consent",
  },
  {
    near: ["harassment"],
    names: "discrimination, discriminate, equal opportunity, racism, racist, sexism, sexist, bias",
    cues: "treated differently, treated unfairly, caste, race, religion, gay, transgender, ethnicity, passed over, gender, age, sexual orientation, lgbt, queer, skin colour, skin color, fairly, unfair, prejudice",
  },
  { names: "diversity, inclusion, inclusive, underrepresented, minority, dei" },
  {
    names:
      "complaint, complain, grievance, redressal, whistleblowing, whistleblower, report concern, raise concern, speak up",
    cues: "report, escalate, concern, bothering, who to tell, who do i tell, unhappy, mistreated",
  },
  {
    names: "retaliation, retaliate, reprisal, victimisation, victimization",
    cues: "punished, revenge, payback, backlash, held against",
  },
  {
    names: "disciplinary, misconduct, written warning, suspension, penalty, corrective action",
    cues: "punishment, consequence, in trouble, break rules",
  },
  { names: "code of conduct, behaviour, behavior, ethics, ethical", cues: "behave" },
  {
    names: "dating, fraternisation, fraternization, romantic, romance, personal relationship",
    cues: "date colleague, date coworker, date someone, girlfriend, boyfriend, relationship, ask out, going out with, seeing someone, crush, in love, feelings for, couple, affair, hook up, romantically, involved with, go out with, attracted",
  },
  {
    names: "alcohol, drug, substance, intoxicated",
    cues: "drink, drunk, beer, wine, booze, weed, smoke weed, smoke pot, cannabis, marijuana",
  },
  { names: "smoking, smoke, vape, vaping, tobacco, cigarette" },
  {
    names: "dress, dress code, attire, clothing, clothes, wear, uniform, grooming",
    cues: "jeans, shorts, tattoo, piercing, suit, sneakers, outfit, hair, shirt, sandals, flip flops, hoodie, saree, formal, casual, put on, appearance",
  },
  { names: "gift, bribe, bribery, kickback, hospitality, corruption" },
  {
    names:
      "conflict of interest, moonlighting, second job, side job, outside employment, outside work, freelance",
    cues: "side project, side business, side hustle, side gig, on side",
  },
  {
    names: "non compete, noncompete, non solicitation, restrictive covenant",
    cues: "competitor, rival",
  },
  {
    names: "confidential, confidentiality, nda, non disclosure, trade secret, proprietary",
    cues: "secret, disclose, leak",
  },
  { names: "intellectual property, copyright, patent, invention" },
  {
    names: "privacy, monitored, monitoring, surveillance, personal data, gdpr",
    cues: "private, monitor, spy, watch, snoop, read email, read messages, track, browsing history, search desk, search bag",
  },
  {
    names: "personnel record, personnel file, employee record, employee file",
    cues: "hr file, hr record",
  },
  {
    names: "social media, twitter, facebook, linkedin, instagram, blog",
    cues: "tweet, post online",
  },
  {
    names: "safety, accident, injury, hazard, emergency, first aid, evacuation",
    cues: "unsafe, hurt, injured",
  },
  { names: "violence, weapon, firearm", cues: "gun, knife, fight" },
];

export const WORKPLACE: readonly Concept[] = [
  {
    names: "laptop, computer, hardware, equipment, device, macbook",
    cues: "monitor, machine, pc, mac, keyboard, screen, headset, tablet",
  },
  { names: "phone, mobile, smartphone, cellphone, iphone", cues: "handset" },
  { names: "broadband, wifi, wi fi, internet connection, internet bill" },
  {
    names: "internet use, internet usage, browsing, website, web site",
    cues: "internet, surf, online",
  },
  { names: "virus, malware, phishing, attachment, spam", cues: "suspicious, dodgy, scam, clicked" },
  { names: "coworking, co working, shared office", cues: "wework, hot desk" },
  {
    names: "desk, chair, ergonomic, workstation",
    cues: "back pain, bad back, for back, posture, table, standing",
  },
  {
    near: ["laptop"],
    names: "damage, repair, broken, stolen, theft",
    cues: "broke, lost, lose, spill, cracked, dropped",
  },
  {
    names: "security, password, two factor, 2fa, mfa, encryption, encrypt, vpn",
    cues: "login, log in, credentials, hacked",
  },
  { names: "email, e mail, inbox, mailbox, mail", cues: "gmail, outlook" },
  { names: "slack, chat, instant message" },
  {
    names: "guest, visitor, visiting",
    cues: "bring friend, friend come, friend visit, friend over",
  },
  { names: "pet, dog, cat, animal", cues: "puppy" },
  {
    names: "office address, location, directions",
    cues: "address, located, where is office, get to office",
  },
  { incidental: true, names: "office, workplace, premises, headquarters, hq" },
  {
    names: "key card, access card, badge, door code, pin code, entry",
    cues: "locked out, get into building, get into office",
  },
  { names: "hackathon, hack week, hack day, innovation day" },
  {
    names: "stationery, supplies",
    cues: "pen, notebook, sticky note, marker, pencil, paper, stapler, run out",
  },
  {
    names: "core values, company values, culture, principles, mission",
    cues: "stand for, believe in",
  },
];
