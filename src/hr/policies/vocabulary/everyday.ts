import type { Concept } from "./concept.js";

/** Plain words that handbooks and employees choose differently. None is a topic by itself. */
export const EVERYDAY: readonly Concept[] = [
  {
    names:
      "notify, notification, inform, heads up, advance notice, in advance, announce, let team know, let someone know",
    cues: "warn, how early, ahead, beforehand, notice, let people know",
  },
  { names: "annual, annually, yearly, per year, every year, each year", cues: "year" },
  {
    names: "weekly, every week, per week, frequency, cadence, recurring, regularly",
    cues: "how often, frequently",
  },
  { names: "weekend, saturday, sunday" },
  { names: "extra, additional", cues: "more, exception" },
  { names: "limit, maximum, cap, quota, up to", cues: "most, ceiling" },
  {
    names: "cost, price, fee, expensive, contribute, contribution",
    cues: "chip in, pick up, bill, charge",
  },
  { names: "cover, coverage", cues: "included" },
  { names: "waive, waiver, opt out, decline" },
  { names: "buy, purchase, bought", cues: "order" },
  { names: "match, matching", cues: "double, top up, add to" },
  { names: "personal", cues: "own, private, non work" },
  {
    names: "multiple, at same time, overlap, simultaneously",
    cues: "same week, same day, same dates, clash",
  },
  { names: "extend, extension, prolong", cues: "longer" },
  { names: "client, customer" },
  { names: "founder, ceo, director, executive, leadership" },
  { names: "engineer, developer, programmer, technical, engineering" },
  { names: "experience, seniority", cues: "senior, junior, tenure" },
  { names: "intern, internship, trainee, apprentice" },
  { names: "contractor, consultant, temporary staff, vendor, supplier" },
  { names: "meeting, video call, standup, stand up", cues: "call, zoom, sync" },
  { names: "on time, punctual, late, tardiness" },
  { names: "documents, paperwork, forms, proof" },
  { names: "folder, directory, files, shared drive, google drive", cues: "save, store, docs" },
  {
    names: "event, party, celebration, offsite, off site, team dinner",
    cues: "social, outing, happy hour",
  },
  { names: "switch off, turn off, shut down, lock up" },
  { names: "clean, dishes, tidy, hygiene, housekeeping", cues: "wash, dirty, mess, mug" },
  { names: "waste, trash, garbage, rubbish, recycle, compost", cues: "throw away, bin" },
  {
    names: "change, amend, update, edit, revise, modify, propose, proposal",
    cues: "suggest, disagree",
  },
  { names: "deadline, time limit, within", cues: "how soon, by when" },
  { names: "investigate, investigation, inquiry, enquiry", cues: "look into" },
  { names: "anonymous, confidentially, in confidence", cues: "find out, identity" },
  { names: "false, malicious, fabricated", cues: "lie, made up, fake, untrue" },
  { names: "revoke, veto, withdraw, deny, refuse, reject", cues: "stop, take away, say no" },
].map((concept) => ({ ...concept, incidental: true }));
