// What the words around a date say is to be done with it.

export type Role =
  "wanted" | "only" | "add" | "remove" | "keep" | "start" | "end" | "back" | "move" | "named";

const FILLER = String.raw`(?: (?:the|on|for|of|my|off|leave|it|that|to|day|date|be|is|as|at|in|just|only|also|a|half|morning|afternoon|actually|really|even|forward|out|up|me|dt|read|needs?|has|must|should|will|would))* $`;
const AT_WORK = String.raw`(?<!\b(?:not|off|from|of|miss|skip|unable to|able to|no)(?: be| going to)? )\b(?:work(?:ing)?(?! (?:it |that )?out)|wfh|(?:be|am|come|coming) in(?:to)?(?: the)?(?: office| work)?|in (?:the )?office)`;

const ending = (cue: string): RegExp => new RegExp(String.raw`(?:${cue}):?${FILLER}`);

/** The first that fits decides. Each has a pattern for the words before the date, or after it. */
const CUES: readonly { role: Role; before?: RegExp; after?: RegExp }[] = [
  {
    role: "remove",
    before: /\b(not|instead of|rather than|in place of) (on |from |till? |until |for |starting )?$/,
  },
  {
    role: "start",
    before:
      /\bnot (?:\w+ )?(?:get away|leave|go|start|set off|be off|head out) (?:till?|until|before) $/,
    after: /^(?: on| in)? (?:on|onto|to|at) the (?:front|start|beginning)\b/,
  },
  {
    role: "back",
    before: ending(
      String.raw`(?<!\b(?:push|pushed|move|put|shift|set|change|go|switch|add|cut|scale|slide|bump)(?: \w+){0,3} )\bback(?! to $)(?: (?:to|in|at|into)(?: the| my)? (?:work|office|desk))?(?: from| by)?|\b(?:return(?:ing)?|resum(?:e|ing)|(?:re)?join(?:ing)?)(?: to)?(?: work| office| duty)?(?: from)?`,
    ),
  },
  {
    role: "remove",
    before: ending(
      String.raw`\b(?:except|excluding|exclude|apart from|other than|without|minus|skip(?:ping)?|drop|remove|delete|cancel|scrap|scratch|forget(?: about)?|never ?mind|lose|ditch|cut(?! (?:it|that|short))|get rid of|omit|strike|(?:take|leave|cut) out|take away|(?:knock|lop|chop|shave)(?: off)?|nix|axe|bin|am needed|(?:wants?|needs?) me(?: in| there| at work)?(?= on)|(?:meeting|deadline|release|on call) on|give back|no need|(?:not|no longer) (?:\w+ly )?(?:need|want|book|include|count|take|taking|do|require)|not be (?:off|away))\b|${AT_WORK}`,
    ),
    after:
      /^ (?:(?:is |are )?(?:not|no longer) (?:needed|required|necessary|possible)|(?:does|do|will|should) not (?:work|count|suit|(?:need to )?be (?:in|included|there|on))|is (?:no good|no use|a no-go|out|wrong|a mistake|a working day)|can go|out\b(?! of (?:the )?office)|off (?:it|that|the (?:request|booking|list))|i (?:will|can|am|have to|need to|must) (?:be )?(?:work|in\b|come in))/,
  },
  {
    role: "keep",
    before: ending(String.raw`(?<!(?:only|just) )\bkeep`),
    after: /^ (?:(?:is|are) (?:still )?(?:fine|ok|okay|good|right|correct)|stays|as it is)/,
  },
  {
    role: "move",
    before:
      /\b(?:move|shift|push|postpone|reschedule|prepone|bring|delay|slide)\b(?!.*\b(?:start|end|first|last|return)\b(?! on| from)).*$/,
  },
  {
    role: "start",
    before: ending(
      String.raw`\b(?:start(?:s|ed|ing)?|begin(?:s|ning)?|kick(?:s|ing)? off|from|first da(?:y|te)|leaving|to leave)(?: date| day)?`,
    ),
    after: /^ (?:onwards?|(?:as|is|should be) (?:the|my) (?:start|first day))/,
  },
  { role: "add", before: /\b(?:includ(?:e|ing)|cover)(?: the| on)* $/ },
  {
    role: "end",
    before: new RegExp(
      String.raw`${ending(String.raw`\b(?:till?|untill?|through|thru|up ?to|end(?:s|ed|ing)?|finish(?:es|ed|ing)?|stop(?:s|ped|ping)?|wrap(?: it)? up|last da(?:y|te)(?: off| of leave)?|^to date|runs? into)(?: date)?`).source}|\b(?:extend|lengthen|widen|narrow|stretch|shorten|cut|trim|reduce|(?:run|carry|continue|go|take it|bring it)(?=(?: it| that| on| up| my leave)* to ))\b(?!.*\bmy(?: (?!to\b|on to\b)\w+){0,2}(?: on| of)? $)|^ ?to $`,
    ),
    after: /^ (?:as|is|should be) (?:the|my) (?:end|last day)/,
  },
  {
    role: "add",
    before:
      /\b(?:add|adding|also|plus|throw|tack|chuck|along with|as well as|another|additionally|forgot|(?:might|may) as well)\b/,
    after:
      /^(?: (?:off|on|in|morning|afternoon))* (?:too|also|on top|along with|while)\b|^(?: \w+){0,5} (?:too$|as ?well\b)/,
  },
  {
    role: "only",
    before: /\b(?:only|just)(?: (?:need|want|book|take|keep|do|on|for|the|make it))* $/,
    after: /^ (?:only|alone|is enough)\b/,
  },
  {
    role: "named",
    before: /\bmy(?: \w+){0,2}(?: on| of)? $/,
    after: /^ (?:leave|booking|request|one)\b/,
  },
];

const OPENS_WITH_AND = /^(?:(?:oh|ok|yes),? )?(?:and |[+&] ?)(?:on |for )?(?:the )?$/;
const BREAK = /[,;.!?(] ?|\b(?:but|and|so|then)\b(?= \S)/;

/** `before` and `after` are all the words as far as the next date on each side. */
export function roleOf(before: string, after: string): Role {
  const [lead, tail] = [before.split(BREAK).at(-1) ?? "", after.split(BREAK)[0] ?? ""];
  const { role = OPENS_WITH_AND.test(before) ? "add" : "wanted" } =
    CUES.find((cue) => cue.before?.test(lead) || cue.after?.test(tail)) ?? {};
  return role === "add" && /^ instead\b/.test(tail) ? "wanted" : role;
}

/** The words that are about one date, and not about its neighbours. */
export function wordsAround(before: string, after: string): string {
  return `${before.split(BREAK).at(-1)}@${after.split(BREAK)[0]}`;
}
