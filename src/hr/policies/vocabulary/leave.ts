import type { Concept } from "./concept.js";

export const TIME_AND_LEAVE: readonly Concept[] = [
  {
    near: ["holiday", "leave"],
    names:
      "vacation, annual leave, earned leave, privilege leave, paid leave, paid time off, pto, holiday entitlement, holiday allowance, days holiday, days of holiday, paid holiday, personal day, casual leave",
    cues: "holiday, days off, time off, getaway",
  },
  {
    names:
      "leave, time off, day off, week off, month off, absence, absent, out of office, ooo, time away",
    cues: "off, away",
  },
  {
    names: "holiday, public holiday, bank holiday, national holiday, festival",
    cues: "office closed, closed, shut, christmas, diwali, thanksgiving, easter, eid, new year",
  },
  {
    names:
      "sick, sickness, ill, illness, unwell, medical leave, under the weather, fit note, medical certificate",
    cues: "flu, fever, cold, covid, migraine, surgery, operation, recover, doctor's note, not feeling well, poorly, infection, disease, dengue, malaria, typhoid, cancer, get better",
  },
  {
    names: "bereavement, compassionate leave, funeral, death, grief, grieving, mourning",
    cues: "died, die, dies, dying, dead, passed away, pass on, lost loved one, last rites",
  },
  {
    names:
      "parental leave, parent leave, maternity, paternity, new parent, newborn, childbirth, birth, adoption leave, new mother, new father, new child, parenthood",
    cues: "baby, pregnant, pregnancy, expecting, adopt, becoming dad, becoming father, becoming mother, becoming parent, new dad, new mom, new mum, surrogacy, due date",
  },
  {
    near: ["parental leave"],
    names: "pregnancy, pregnant, prenatal, antenatal, childbearing, morning sickness, miscarriage",
  },
  {
    names: "menstrual, menstruation, period leave",
    cues: "period pain, cramps, on period, time of month",
  },
  { names: "wedding, marriage", cues: "married, marry, honeymoon" },
  { names: "jury, juror, witness summons, court, subpoena", cues: "summoned, testify, trial" },
  { names: "sabbatical, career break", cues: "long break, extended break, gap year" },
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
    cues: "what time, start time, clock in, come in late, start late, finish early, leave early, opening hours",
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
    cues: "from home, at home, work from anywhere, work from another, work abroad, work from abroad, work away",
  },
  { incidental: true, names: "abroad, overseas, another country, international" },
];
