import type { Concept } from "./concept.js";

/** Plain words that handbooks and employees choose differently. None is a topic by itself. */
export const EVERYDAY: readonly Concept[] = [
  {
    names:
      "notify, notification, inform, heads up, advance notice, in advance, announce, let team know, let someone know",
    cues: "warn, how early, ahead, beforehand, notice, let people know, give notice, tell team, tell people, tell anyone, how far in advance, lead time, short notice, last minute",
  },
  { names: "annual, annually, yearly, per year, every year, each year", cues: "year" },
  {
    names: "weekly, every week, per week, frequency, cadence, recurring, regularly",
    cues: "how often, frequently",
  },
  { names: "weekend, saturday, sunday" },
  { names: "few", cues: "couple of" },
  { names: "extra, additional", cues: "more, exception" },
  {
    names: "limit, maximum, cap, quota, up to, capped",
    cues: "most, ceiling, at most, max, upper",
  },
  {
    names: "cost, price, fee, expensive, contribute, contribution, borne by",
    cues: "chip in, pick up, bill, charge, who pays, liable, foot, out of salary, share of",
  },
  { names: "cover, coverage", cues: "included" },
  {
    names: "waive, waiver, opt out, decline",
    cues: "not need, skip, already have, already covered, turn down",
  },
  { names: "buy, purchase, bought", cues: "order" },
  {
    names: "match, matching",
    cues: "double, top up, add to, same amount, equal amount, rupee for rupee, dollar for dollar, pitch in",
  },
  { names: "personal", cues: "own, private, non work" },
  {
    names: "multiple, at same time, overlap, simultaneously",
    cues: "same week, same day, same dates, clash",
  },
  { names: "extend, extension, prolong", cues: "longer" },
  { names: "client, customer" },
  {
    names: "founder, ceo, director, executive, leadership, cofounder, co founder",
    cues: "owner, top management",
  },
  {
    names: "engineer, developer, programmer, technical, engineering",
    cues: "coder, dev, software",
  },
  { names: "experience, seniority", cues: "senior, junior, tenure" },
  {
    names: "intern, internship, trainee, apprentice",
    cues: "summer student, work experience, placement student",
  },
  {
    names: "contractor, consultant, temporary staff, vendor, supplier",
    cues: "freelancer, temp, agency worker",
  },
  {
    names: "meeting, standup, stand up, all hands, town hall",
    cues: "call, zoom, sync, huddle, invite, calls",
  },
  { names: "on time, punctual, late, tardiness", cues: "tardy, running late, delayed, promptly" },
  { names: "documents, paperwork, forms, proof", cues: "papers, id, certificate" },
  {
    names: "folder, directory, files, shared drive, google drive, archive",
    cues: "save, store, docs, dropbox, sharepoint, put files, naming",
  },
  {
    names: "event, party, celebration, offsite, off site, team dinner",
    cues: "social, outing, happy hour, retreat, get together, gathering, mixer, team night",
  },
  {
    names: "switch off, turn off, shut down, lock up, last person",
    cues: "last one, close up, closing up, lights",
  },
  {
    names: "clean, dishes, tidy, hygiene, housekeeping, utensil",
    cues: "wash, dirty, mess, mug, plate, cup, sink, washing up, cleaner, janitor",
  },
  {
    names: "waste, trash, garbage, rubbish, recycle, compost, segregation",
    cues: "throw away, bin, peel, scraps, plastic, dispose, dustbin, litter, throw out",
  },
  {
    names: "change, amend, update, edit, revise, modify, propose, proposal",
    cues: "suggest, disagree, alter, rewrite, improve, fix",
  },
  {
    names: "deadline, time limit, within",
    cues: "how soon, by when, how quickly, how fast, too late, how long after, how long do i have, cut off, turnaround, months ago",
  },
  {
    names: "investigate, investigation, inquiry, enquiry",
    cues: "look into, probe, hearing, looks into, handled, examined, case",
  },
  { names: "anonymous, confidentially, in confidence", cues: "find out, identity" },
  {
    names: "false, malicious, fabricated",
    cues: "lie, made up, fake, untrue, invent, makes up, make up, lying, bogus, frame, wrongly",
  },
  { names: "respond, response, reply", cues: "get back to, hear back, answer" },
  {
    names: "split, spread, intermittent, instalment, installment",
    cues: "in chunks, in parts, in blocks, break up, one go, all at once, stagger",
  },
  {
    names: "takes effect, take effect, waiting period, hire date, effective from",
    cues: "kick in, become active, start from",
  },
  { names: "finished, complete, inactive", cues: "done, ended, wrap up, wrapped up" },
  { names: "exchange, in lieu of", cues: "trade, swap, give up, instead of" },
  { names: "quarterly, quarter", cues: "every three months, every 3 months" },
  { names: "monthly, per month, every month, each month" },
  { names: "daily, per day, every day, each day" },
  { names: "revoke, veto, withdraw, deny, refuse, reject", cues: "stop, take away, say no" },
].map((concept) => ({ ...concept, incidental: true }));
