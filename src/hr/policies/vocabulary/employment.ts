import type { Concept } from "./concept.js";

export const EMPLOYMENT: readonly Concept[] = [
  {
    near: ["termination"],
    names:
      "resign, resignation, notice period, period of notice, terminate employment, at will employment, leaving company, offboarding, exit interview",
    cues: "quit, last day, hand in notice, give notice, two weeks notice, leave job, step down, walk away, another job, new job, leave company, leave for good, move on, end employment, end contract, walk out, put in papers, put down papers, put in notice, serve notice, jump ship, call it quits, want out, better offer, offer elsewhere, stop working here, buy out, garden leave, full and final, final settlement, locked in, bond, free to leave, leave whenever, leave any time, part ways, either side, end things, fixed term",
  },
  {
    near: ["disciplinary"],
    names: "termination, terminate, dismissal, dismiss, at will employment",
    cues: "fire, fired, sack, let go, let me go, lose job, without reason, without cause, job security, kicked out, laid off, canned, axed, booted, get rid of, shown door, pink slip, thrown out, throw me out, kick me out, cost me job, job safe, job guaranteed, no reason, end contract, drop me",
  },
  {
    names: "severance, redundancy, redundant, layoff, laid off, retrenchment, reduction in force",
    cues: "downsizing, restructuring, job cuts, role eliminated",
  },
  {
    names:
      "probation, probationary, trial period, introductory period, permanent employee, permanent status",
    cues: "permanent, confirmed, on trial, trial, full member, confirmation, first months, first three months, made permanent, regular employee, regularised, regularized, evaluation period, test period, settling in, first 90 days, on rolls, fully fledged, full fledged, prove myself",
  },
  {
    names:
      "onboarding, induction, first day, first week, new hire, new joiner, new starter, new employee, orientation day",
    cues: "day one, just joined, joining, start monday, starting next, when i start, newcomer, new here, newbie, rookie, when i begin, when i join, before i start, before i join, about to start, about to join, first morning, start date, joining date, ramp up, getting started, just started, just hired, accepted offer, new person, new teammate, new colleague",
  },
  {
    names: "employment contract, offer letter, appointment letter, employment agreement",
    cues: "contract, signed, terms of employment",
  },
  {
    names:
      "hiring, recruit, candidate, applicant, interview, vacancy, open position, job posting, job description, job application, sourcing, hire",
    cues: "job opening, applied, apply for job, resume, cv, job seeker, job ad, job board, headhunt, rounds, screening, shortlist, take home test, open role, talent, get offer, getting offer, make offer, job offer, selection process",
  },
  { names: "background check, reference check, criminal record" },
  {
    names:
      "performance review, appraisal, performance evaluation, performance rating, performance improvement, pip, employee performance",
    cues: "performance, rated, graded, evaluation, evaluated, assessed, assessment, rating, annual review, underperform, how i am doing, judged",
  },
  {
    near: ["performance review"],
    names: "promotion, career, progression, growth plan, aspiration, career path, career ladder",
    cues: "promoted, next level, move up, grow here, growth, advancement, climb, long term plans, ambition, dream job, future here, where i want to be, become manager, become lead, next step, new title",
  },
  {
    names: "transfer, internal mobility, internal move, secondment",
    cues: "change team, switch team, another team, different team, another department, different department, reassigned",
  },
  {
    names: "goal, objective, okr, key result, kpi, target",
    cues: "quarterly plan, priorities, measure success, milestone, quarterly aims, aims, metrics, deliverable, score",
  },
  {
    names: "one on one, 1:1, one to one, check in, one on ones, 1 on 1",
    cues: "catch up, meet manager, meet with manager, meet boss, meet with boss, sit down with, private meeting, face time, facetime, time with manager, time with boss, weekly chat, regular chat, touch base, catchup, skip level",
  },
  {
    names: "feedback, criticism, critique, criticize, criticise, praise, candor, candour",
    cues: "not good enough, poor work, sloppy, bad job, good job, compliment, constructive, hard conversation, difficult conversation, tough conversation, call out, hurting feelings, honest opinion, point out, mistake, error, in front of",
  },
  {
    names:
      "reporting line, direct report, report to, org chart, organisation chart, organization chart, chain of command",
    cues: "who is boss, who is manager, who is supervisor, who manages, answer to, hierarchy, reportee",
  },
  {
    incidental: true,
    names: "point of contact, who does what, areas of responsibility",
    cues: "in charge, who handles, who looks after, who runs, who takes care, go to person, who should i ask, who do i ask, whom to ask",
  },
  {
    incidental: true,
    names: "manager, supervisor, boss, team lead, line manager, reporting manager",
    cues: "lead, superior, higher up",
  },
  {
    incidental: true,
    names: "colleague, coworker, co worker, teammate, team member, peer",
    cues: "workmate, someone on team, someone at work",
  },
  {
    incidental: true,
    names: "approval, approve, permission, sign off, authorise, authorize",
    cues: "green light, go ahead, signs off, clear it with, consent, sanction",
  },
  {
    names:
      "employment letter, experience letter, relieving letter, proof of employment, employment verification, reference letter",
  },
  { names: "trade union, labor union, labour union, collective bargaining, works council" },
];
