import type { Concept } from "./concept.js";

export const TIME_AND_LEAVE: readonly Concept[] = [
  {
    near: ["holiday", "leave"],
    yieldsTo: ["wedding", "parental leave", "bereavement", "jury", "sabbatical"],
    names:
      "vacation, annual leave, earned leave, privilege leave, paid leave, paid time off, pto, holiday entitlement, holiday allowance, days holiday, days of holiday, paid holiday, personal day, casual leave, holiday leave, vacation time, leave allowance",
    cues: "holiday, days off, paid days, days away, break from work, time off, getaway, trip, weeks off, beach, leave days, leave quota, leave entitlement, many leaves, vacay, annual days, rest days, time to rest, go away, staycation, backpacking, cruise, unwind, leaves in year, leaves per year, leave balance, free days",
  },
  {
    names:
      "leave, time off, day off, week off, month off, absence, absent, out of office, ooo, time away",
    cues: "off, away, skip work, miss work, stay home, not come to work, be out, be gone",
  },
  {
    names:
      "holiday, public holiday, bank holiday, national holiday, festival, observed holiday, state holiday, federal holiday, company holiday, floating holiday, restricted holiday",
    cues: "office closed, closed, shut, christmas, diwali, thanksgiving, easter, eid, new year, holi, mlk, martin luther king, july 4, labor day, memorial day, long weekend, dussehra, xmas, deepavali, pongal, onam, ugadi, dasara, navratri, ganesh, ramadan, hanukkah, passover, yom kippur, good friday, boxing day, juneteenth, independence day, republic day, veterans day, presidents day, columbus day, may day, fourth of july, 4th of july, gandhi jayanti, black friday, shutdown, non working day, festive",
  },
  {
    names:
      "sick, sickness, ill, illness, unwell, medical leave, under the weather, fit note, medical certificate, sick day, sick note, sick pay, self certification",
    cues: "flu, fever, covid, migraine, surgery, operation, doctor's note, not feeling well, poorly, bedridden, injury, infection, disease, dengue, malaria, typhoid, cancer, get better, stomach, bug, food poisoning, headache, virus, cough, chickenpox, bed rest, health problem, health issue, health condition, medical condition, nausea, vomit, throwing up, diarrhoea, diarrhea, sore throat, pneumonia, jaundice, measles, fracture, broken leg, broken arm, sprain, recover, recovery, recuperate, contagious, quarantine, isolate, come down with, came down with, laid up, in bed, feel awful, feel terrible, not well, diagnosed, diagnosis, chemo, chemotherapy, temperature, doctor appointment, have cold, bad cold, got cold, ache",
  },
  {
    near: ["sick"],
    names:
      "chronic, terminal illness, long term illness, long term sickness, serious illness, critical illness, very sick",
    cues: "long term condition, ongoing condition, lifelong, incurable, diabetes, epilepsy, arthritis, autoimmune, cancer, seriously ill, prolonged illness",
  },
  {
    names: "bereavement, compassionate leave, funeral, death, grief, grieving, mourning",
    cues: "died, die, dies, dying, dead, passed away, lost father, lost mother, lost mom, lost mum, lost dad, loss of, cremation, memorial service, pass on, lost loved one, last rites, deceased, rites, burial, condolence, lose someone, lost someone, lost relative, lost family member, demise, killed, no more, obituary, widow, mourn, bury, shiva, shraddh",
  },
  {
    names:
      "parental leave, parent leave, maternity, paternity, new parent, newborn, childbirth, birth, adoption leave, new mother, new father, new child, parenthood, adoption, adoptive, shared parental",
    cues: "baby, pregnant, pregnancy, expecting, adopt, becoming dad, becoming father, becoming mother, becoming parent, new dad, new mom, new mum, surrogacy, due date, am due, i due, little one, infant, give birth, gave birth, twins, delivery, having child, having kid, had child, had kid, start family, bonding, foster, father get, dad get, mother get, fatherhood, motherhood, stork, paternal, maternal, child is born, born, c section, caesarean, in labour, in labor, postpartum, surrogate, having boy, having girl, be dad, be father, be mom, be mum, be mother, second child, first child",
  },
  {
    near: ["parental leave"],
    names:
      "pregnancy, pregnant, prenatal, antenatal, childbearing, morning sickness, miscarriage, stillbirth",
    cues: "expecting, trimester, bed rest, carrying baby, ultrasound, midwife, obstetrician, gynaecologist, before birth, expectant",
  },
  { names: "breastfeeding, lactation, nursing mother", cues: "breast milk, pump milk, nurse baby" },
  {
    names: "menstrual, menstruation, period leave",
    cues: "period pain, periods, painful period, pms, cramps, on period, time of month, monthly cycle, during cycle, during period, endometriosis, pcos, dysmenorrhea, monthlies, get period, have period, period days, menses, day of cycle, day of period",
  },
  { names: "menopause, perimenopause", cues: "hot flushes, hot flashes" },
  {
    names: "wedding, marriage, special occasion",
    cues: "married, marry, tie knot, graduation, honeymoon, hitched, engagement, bride, groom, ceremony, convocation, fiance, fiancee, nuptials, bridesmaid, best man, big day, family function, family event, life event, anniversary, graduate",
  },
  {
    names: "jury, juror, witness summons, court, subpoena, civic duty",
    cues: "summoned, testify, trial, judge, courthouse, give evidence, testimony, lawsuit, witness, summons",
  },
  {
    names: "sabbatical, career break, long service leave",
    cues: "long break, long time off, few months off, recharge, extended break, gap year, months off, long service, long tenure, five years, 5 years, passion project, decade, long timer, long serving, year off, quarter off, three months off, extended time away, step away for",
  },
  { near: ["learn"], names: "study leave, exam leave, educational leave" },
  {
    near: ["discrimination"],
    names: "religious observance, prayer, religious leave",
    cues: "pray, pilgrimage, hajj, fasting, namaz",
  },
  { names: "domestic violence, domestic abuse, safe leave" },
  { names: "unpaid leave, leave without pay, loss of pay, lop, leave of absence, unpaid time off" },
  {
    names:
      "carry over, carryover, carry forward, carried over, carried forward, roll over, rollover, lapse, forfeit, unused",
    cues: "expire, leftover, left over, use it or lose it, use or lose, unspent, not use, not spend, next year, bank days, remaining",
  },
  {
    near: ["carry over"],
    names: "encash, encashment, cash out, sell leave, leave payout, buy leave",
    cues: "paid out, sell back",
  },
  {
    incidental: true,
    names: "accrue, accrual, accumulate",
    cues: "build up, earn days, keep earning, rack up, pile up, add up, stack up",
  },
  {
    names: "military, reservist, armed forces, national guard, military leave",
    cues: "army, navy, deployed, air force, reserves, drill weekend",
  },
  { names: "voting, election", cues: "vote, polling" },
  { names: "carer, caregiver, dependant leave, family leave, fmla", cues: "look after, care for" },
  {
    names:
      "working hours, work hours, office hours, core hours, business hours, regular hours, timings, flexitime, flextime, flexible hours, work schedule, workweek, work week, working week, working day, workday, hours of work",
    cues: "what time, start time, clock in, come in late, start late, finish early, leave early, opening hours, open, arrive, stay late, after hours, all nighter, hours week, hours day, hours per week, hours per day, normal week, typical week, typical day, normal day, get in, show up, go home, head home, knock off, log off, clock out, nine to five, 9 to 5, early bird, night owl, many hours, finish time, pm, evening, part of day, time of day, which hours, what hours",
  },
  {
    names: "attendance, absenteeism, timesheet, time sheet, time tracking, no show",
    cues: "log hours, not show up, not turn up, awol, biometric, punch in, without telling",
  },
  { names: "rest break, lunch break, meal break, tea break, coffee break" },
  {
    names: "bad weather, inclement weather, severe weather, natural disaster, office closure",
    cues: "snow, storm, hurricane, blizzard, earthquake, wildfire, monsoon, heatwave",
  },
  {
    names: "overtime, extra hours, time off in lieu, toil, comp off, compensatory",
    cues: "work weekend, work on weekend, work late",
  },
  {
    names:
      "night shift, on call, standby, rota, roster, shift work, shift pattern, shift allowance, shift differential",
    cues: "graveyard, swap shift, pager",
  },
  { names: "part time, reduced hours, job share, four day week, compressed hours" },
  {
    names:
      "remote, remotely, work from home, working at home, wfh, telework, telecommute, hybrid, home office, homeworking, home working, flexible working, distributed team, return to office",
    cues: "from home, at home, work from anywhere, work from another, work abroad, work from abroad, work away, work from, outside office, not come in, digital nomad, another city, coffee shop, workation, from flat, from apartment, from house, from couch, from cafe, from hometown, from beach, from different city, out of town, out of state, another state, skip commute, virtually, log in from, out of house, another town, another place, different place, log on from, logging on from, not in office, away from office",
  },
  { incidental: true, names: "time zone, timezone" },
  { incidental: true, names: "abroad, overseas, another country, international" },
];
