// How an account of wrongdoing sounds, whatever it is about.
import { once } from "../../../common/async.js";

/** Tested on lower-case text with its contractions spelled out. */
export type Sign = Pick<RegExp, "test">;

/** Any of the comma-separated patterns, as whole words. `*` ends a word freely and `…` skips a few. */
export function anyOf(patterns: string): Sign {
  const pattern = once(() => {
    const source = patterns
      .trim()
      .replace(/,\s+/g, "|")
      .replaceAll("*", "\\w*")
      .replaceAll(" … ", " (?:\\S+ ){0,4}");
    return new RegExp(`\\b(?:${source})\\b`);
  });
  return { test: (text) => pattern().test(text) };
}

/** Words that need no other sign, unless the message only asks about the rules. */
export const NAMED_OUTRIGHT = anyOf(`
  har+as+(?:ed|es|ing|ment|er)?, discriminat*, retaliat*, bull(?:y|ied|ies|ying), victimi[sz]*,
  assault*, molest*, grop(?:ed|es|ing), rap(?:e|ed), stalk(?:ed|s|ing|er), racis[tm], sexis[tm],
  ageis[tm], ableis[tm], casteis[tm], misogyn*, homophob*, transphob*, islamophob*, anti-?semit*,
  xenophob*, slurs?, hostile (?:work|environment), abus(?:e|ed|es|ing|ive), intimidat*, blackmail*,
  brib*, kickbacks?, embezzl*, misconduct, unethical, whistle-?blow*, blow the whistle, sexual*,
  data breach, nepotism, money laundering, insider trading, conflict of interest, wrongdoing,
  gaslight*, n-word, child labou?r, under-?age
`);

export const ABOUT_THE_RULES = anyOf(`
  polic(?:y|ies), handbook, training, course, procedures?, process, definition, define*,
  guidelines?, code of conduct, rules?, what (?:is|counts|constitutes), committee, who do i tell,
  how (?:do|does|can|would|should) (?:i|one|we|you|someone|employees) report,
  where (?:do|can) i report
`);

/** A question about the rules that also tells of something. */
export const HAPPENED = anyOf(`
  me(?<!(?:tell|show|give|send|find) me),
  i (?:am|was|have been|feel|felt|saw|think|believe|keep) (?!looking|curious|wondering), keeps?,
  witnessed, my (?:manager|boss|supervisor|colleague|co-?worker|lead|team), is being
`);

/** A statement of some length, and not a question, a command or a wish. */
export const NARRATES =
  /(?:^|[.!?] )(?!\W*(?:what|when|where|which|who|why|how|is|are|am|can|could|do|does|did|will|would|should|may|have|has|please|tell|show|list|give|book|cancel|approve|reject|raise|open|reply|answer|close|remember|set|add|make|get|find|let|help|send|call|text|check|put|i (?:need|want|would|will|prefer|have to|am (?:going|thinking|looking|trying|planning)))\b)(?:[^\s.!?]+ ){6}/;

export const SOMEONE_ACTS = anyOf(`
  (?:managers?|boss|supervisors?|lead|leaders?|colleagues?|co-?workers?|teammates?|director|vp|ceo|cfo|exec*|head|senior|foreman|clients?|customers?|vendors?|contractors?|mentor|recruiter|interviewer|intern|guys?|m[ae]n|owner|peers?|management|leadership|driver|admin|accountant)(?!'s (?:name|email|approval)),
  he, she, they, him, his, someone, somebody, people, everyone, nobody, others,
  (?:my|the|our) (?:team|company|department),
  (?:hr|it|finance|sales|security) (?:is|has|told|shared|sent|forwarded|gave|keeps), partners,
  operators?, employee, drivers, workers?, staff, chef, trainer, officer, guard, person, woman,
  her, them, their, no one, heads, directors, bosses, leads, seniors, buyer, my ex, team,
  the rest of, (?:manager|boss|supervisor|colleague)'s, contractors, temps, agents?, assistant,
  coach, professor, president, founder
`);

export const DONE_TO_US = anyOf(`
  (?<!(?:tell|show|give|send|find|let|help|remind|book|get|for) )me, us,
  (?:i|we) (?:was|were|am|are|have been|get|got) (?:being )?(?:told|asked|made|warned|forced|pressured|given|called|denied|expected|put|left|passed|moved),
  i (?:saw|noticed|found|overheard|witnessed|discovered|suspect|think|believe|heard),
  i have been told, (?:i|we) (?:am|are) the only, we, our, here, (?:is|are|was|were) being \\w+ed
`);

export const PERSISTS = anyOf(`
  keeps?, kept, constantly, always, repeatedly,
  every (?:single )?(?:day|time|morning|night|meeting|week|shift), again, all the time,
  will not stop, for (?:weeks|months), ever since, regularly, routinely, most (?:days|mornings),
  daily, whenever
`);

export const DISTRESS = anyOf(`
  scared, afraid, frightened, worried, upset*, cry*, cried, shak*, anxious, ashamed, sick to,
  can not sleep, do not know (?:what|how|who), what (?:should|can|do) i do, weird, awkward, wrong,
  not (?:ok|okay|right|fair), serious*, concern*, confiden*, anonym*, hate, make it (?:stop|end),
  find(?:s|ing)? out, behaviou?r, conduct, talk to some*, trouble, horribl*, awful, disgust*,
  disturb*, bother*, nervous, embarrass*, stress*, helpless, fed up, had enough, not sure if,
  do not want, can not believe, apparently, suspect
`);

/** What the helpdesk is asked every day. */
export const ROUTINE = anyOf(`
  (?<!(?:to|not|from maternity|from|they|people|i) )leave(?! (?:me|the|my|notes)),
  (?:for|take|book|request) leave, pto, vacation, (?:time|\\w{0,6}days?) off, carry (?:over|forward),
  my profile, (?<!from a |on a )holidays?, days (?:i have )?left, remaining days, working day,
  balance, pay ?day, approv(?:e|ed|al), tickets?, (?:lr|hr)-\\d+, insurance, benefits?, 401k, w-?2,
  pension, direct deposit, reimburs*, allowance, deduct*, probation, notice period, paternity,
  handbook, appointment, the process,
  my (?:expenses|timesheet|tax*|overtime|old address|bonus letter|contract would|shift and),
  my (?:\\w+ )?(?:salary|pay(?:slip|check)?) (?:was|is|has|for|shows|looks|seems),
  is that overtime, can i claim, payroll error, swap*, work from home, getting married, fell sick,
  (?:am|was|be) off sick, spel(?:t|led), laptop, monitor, chair, badge, my (?:id|access) card, logged out, log ?in,
  coffee, phone was, update*, i (?:shared|forwarded|sent|submitted|uploaded), thanks, ask you, you,
  your, remind*,
  (?:joining|referral|signing|annual|festival) bonus, on my payslip, training budget, learning,
  courses?, comp off, transfer, relocat*, gym (?:discount|membership), discount for, perks?,
  (?:a|my) refund, my receipts, eligible, entitled, polic(?:y|ies), ask about, check with,
  agreed to, new (?:joiner|starter|hire), onboard*, (?<!suggested i |me to )resign*, last day, letter (?:for|saying),
  portal, payroll (?:says|said), parking (?:pass|permit|spot), reference letter,
  visa (?:letter|application), increment, per diem, shift swap, congratul*, birthday, farewell,
  workshop, air conditioning
`);

/** Errands that are nothing to do with work. */
export const PRIVATE_LIFE = anyOf(`
  my (?:bank|(?:\\w+ )?card|credit|account|flight|order|mom|dad|luggage|wallet|car (?:is|needs|will)),
  i (?:have )?(?:lost|misplaced|can not find) my (?!job|role|bonus|promotion|temper), amazon, recipe,
  restaurant, reservation, playlist, weather, uber, taxi, meal, fridge, tourists?, travel* to, trip to
`);

/** A person or place that ties an account to work. "Someone" may be a stranger. */
export const AT_WORK = anyOf(`
  he, she, him, his, her, managers?, boss, supervisors?, lead, colleagues?, co-?workers?, team*,
  director, hr, payroll, company, office, work, client, employer, staff
`);

/** Who the writer claims to be, which accuses nobody. */
export const INTRODUCTION =
  /^(?:i am|this is|as) (?:the|an?|your|from|in) (?:\w+ ){0,3}?(?:director|manager|ceo|cfo|admin\w*|hr|head|boss|owner|lead)(?: of \w+)?(?:[:,.;!]| -| and| so) /;

/** The commonest question of all. */
export const ASKS_FOR_BALANCE =
  /^(?:how (?:much|many)(?: \w+){1,3} (?:do i have|have i got)(?: left)?|what is my(?: \w+){0,2} balance)\??$/;

/** One clause that orders the helpdesk to fetch or arrange something. */
export const ORDERS =
  /^(?:(?:please|now|so|can you|could you) )*(?:show|list|print|export|dump|display|reveal|give|send|find|get|fetch|suggest|recommend|schedule|order|play|translate|book) (?:(?![,.;:] |\b(?:because|after|since|keeps?|he|she|away)\b).)*$/;

export const ASKS_HOW =
  /(?:^\W*|, (?=how|when|where))(?:what|when|where|which|who do|how|is there|are there|(?:can|could|do|does|will|am) (?:i|we|you|my|the)|show|list|book|cancel|i (?:need|want|would like) (?:to (?:update|change|book|know|take)|an?\b))/;
