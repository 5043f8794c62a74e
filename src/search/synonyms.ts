import { once } from "../common/async.js";
import { terms } from "./terms.js";

/** Common actions and things that requests and descriptions name differently. One group a line. */
const GROUPS = `
  create add make generate build compose
  delete remove erase discard
  update change edit modify amend alter
  cancel revoke withdraw
  search find lookup discover browse
  book reserve reservation appointment
  buy purchase shop order
  send post submit
  start begin launch run execute
  stop end halt terminate
  convert transform export
  summary summarize summarise overview digest
  analyze analyse analysis insight analytics
  calculate compute calculator math arithmetic
  track monitor
  alert notify notification reminder remind alarm
  learn study course lesson tutor education
  write draft rewrite
  translate translation language
  price cost fee fare
  cheap affordable discount deal bargain
  money cash currency fund
  pay payment bill invoice
  finance financial invest investment stock
  job career vacancy employment hiring recruit
  resume cv
  employee staff worker personnel
  company business organization organisation firm
  customer client
  email mail inbox
  message chat sms
  meeting event calendar schedule
  task todo checklist
  note memo
  document file pdf doc
  folder directory
  spreadsheet excel sheet csv
  slide presentation deck powerpoint
  chart graph diagram plot visualize
  picture image photo photograph
  video clip footage
  movie film cinema
  music song playlist album
  audio sound voice speech
  news headline article
  paper research academic scientific publication
  website site webpage web url link
  code program software script
  repository repo
  bug issue defect error
  database sql
  place location address map
  route directions navigation
  travel trip journey vacation tour
  flight plane airline
  hotel accommodation lodging
  house home apartment property
  car vehicle automobile
  taxi cab ride
  restaurant dining eat food meal
  recipe cook dish
  weather forecast temperature rain
  doctor physician medical health
  exercise workout fitness gym
  law legal regulation legislation
  game play puzzle
  clothes clothing fashion outfit
  product item goods merchandise
  review rating feedback
  quiz test exam
  child kid
`;

const groups = once(() => GROUPS.trim().split("\n").map(terms));

/** The other terms that may stand for this one. */
export function synonymsOf(term: string): string[] {
  return groups()
    .filter((group) => group.includes(term))
    .flat()
    .filter((other) => other !== term);
}
