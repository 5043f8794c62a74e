import type { Concept } from "./concept.js";

export const TIME_AND_LEAVE: readonly Concept[] = [
  {
    near: ["holiday", "leave"],
    yieldsTo: ["wedding", "parental leave", "bereavement", "jury", "sabbatical"],
    names:
      "vacation, annual leave, earned leave, privilege leave, paid leave, paid time off, pto, holiday entitlement, holiday allowance, days holiday, days of holiday, paid holiday, personal day, casual leave",
    cues: "holiday, days off, paid days, days away, break from work, time off, getaway, trip, weeks off, beach, leave days, leave quota, leave entitlement, many leaves",
  },
  {
    names:
      "leave, time off, day off, week off, month off, absence, absent, out of office, ooo, time away",
    cues: "off, away",
  },
  {
    names: "holiday, public holiday, bank holiday, national holiday, festival",
    cues: "office closed, closed, shut, christmas, diwali, thanksgiving, easter, eid, new year, holi, mlk, martin luther king, july 4, labor day, memorial day, long weekend, dussehra",
  },
  {
    names:
      "sick, sickness, ill, illness, unwell, medical leave, under the weather, fit note, medical certificate",
    cues: "flu, fever, cold, covid, migraine, surgery, operation, doctor's note, not feeling well, poorly, bedridden, injury, infection, disease, dengue, malaria, typhoid, cancer, get better, stomach, bug, food poisoning, headache, virus, cough, chickenpox, bed rest, health problem, health issue, health condition, caught, medical condition",
  },
  {
    names: "bereavement, compassionate leave, funeral, death, grief, grieving, mourning",
    cues: "died, die, dies, dying, dead, passed away, lost father, lost mother, lost mom, lost mum, lost dad, loss of, cremation, memorial service, pass on, lost loved one, last rites, passed, passing, deceased, rites, burial, wake, condolence, lose someone, lost someone, lost relative, lost family member",
  },
  {
    names:
      "parental leave, parent leave, maternity, paternity, new parent, newborn, childbirth, birth, adoption leave, new mother, new father, new child, parenthood",
    cues: "baby, pregnant, pregnancy, expecting, adopt, becoming dad, becoming father, becoming mother, becoming parent, new dad, new mom, new mum, surrogacy, due date, am due, i due, little one, infant, give birth, gave birth, twins, delivery, having child, having kid, had child, had kid, start family, bonding, foster, father get, dad get, mother get, fatherhood, motherhood",
  },
  {
    near: ["parental leave"],
    names: "pregnancy, pregnant, prenatal, antenatal, childbearing, morning sickness, miscarriage",
    cues: "expecting, trimester, bed rest, carrying baby",
  },
  {
    names: "menstrual, menstruation, period leave",
    cues: "period pain, periods, painful period, pms, cramps, on period, time of month, monthly cycle, during cycle, during period",
  },
  {
    names: "wedding, marriage",
    cues: "married, marry, tie knot, graduation, honeymoon, hitched, engagement, bride, groom, ceremony",
  },
  { names: "jury, juror, witness summons, court, subpoena", cues: "summoned, testify, trial" },
  {
    names: "sabbatical, career break",
    cues: "long break, long time off, few months off, recharge, extended break, gap year, months off, long service, long tenure, five years, 5 years, passion project",
  },
  { names: "unpaid leave, leave without pay, loss of pay, lop, leave of absence, unpaid time off" },
  {
    names:
      "carry over, carryover, carry forward, carried over, carried forward, roll over, rollover, lapse, forfeit, unused",
    cues: "expire, leftover, left over, use it or lose it",
  },
  { near: ["carry over"], names: "encash, encashment, cash out, paid out, payout, sell leave" },
  { incidental: true, names: "accrue, accrual, accumulate", cues: "build up" },
  { names: "military, reservist, armed forces, national guard", cues: "army, navy" },
  { names: "voting, election", cues: "vote, polling" },
  { names: "carer, caregiver, dependant leave, family leave, fmla", cues: "look after, care for" },
  {
    names:
      "working hours, work hours, office hours, core hours, business hours, regular hours, timings, flexitime, flextime, flexible hours, work schedule",
    cues: "what time, start time, clock in, come in late, start late, finish early, leave early, opening hours, open, arrive, stay late, after hours, all nighter",
  },
  {
    names: "overtime, extra hours, time off in lieu, toil, comp off, compensatory",
    cues: "work weekend, work on weekend, work late",
  },
  { names: "shifts, night shift, on call, standby, rota, roster" },
  { names: "part time, reduced hours, job share, four day week, compressed hours" },
  {
    names:
      "remote, remotely, work from home, working at home, wfh, telework, telecommute, hybrid, home office, homeworking, home working, flexible working",
    cues: "from home, at home, work from anywhere, work from another, work abroad, work from abroad, work away, work from, outside office, not come in, digital nomad, another city, coffee shop",
  },
  { incidental: true, names: "abroad, overseas, another country, international" },
];
