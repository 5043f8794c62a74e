// Model-written conversations, read by the leave tools' fillers with no router in the way.
import fc from "fast-check";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { loadConfig } from "../../../src/app/config.js";
import { type Core, openCore } from "../../../src/app/core.js";
import {
  addDays,
  datesIn,
  dayOf,
  MONTHS,
  monthNumberOf,
  weekdayOf,
  wordDate,
  yearOf,
} from "../../../src/common/dates.js";
import type { Fields } from "../../../src/common/json.js";
import { MONDAY_TO_FRIDAY } from "../../../src/hr/calendar/work-week.js";
import {
  type Booking,
  bookingsOf,
  type Days,
  daysIn,
  minus,
} from "../../../src/hr/leave/phrasing/draft.js";
import { editOf } from "../../../src/hr/leave/phrasing/day-edits.js";
import { phrasebook } from "../../../src/hr/leave/phrasing/index.js";
import { attempt } from "../../../src/hr/leave/phrasing/questions.js";
import { leaveDeps } from "../../../src/hr/leave/store.js";
import { callerOf } from "../../../src/hr/people/callers.js";
import { testDesk } from "../../support/desk.js";
import { freshEnv } from "../../support/home.js";
import { talkTo } from "../../support/talk.js";

// Today is Thursday 1 October 2026. Tuesday 20 October is a holiday, and so is Friday 2 October.
let core: Core;
beforeAll(async () => void (core = await openCore(loadConfig({ env: await freshEnv() }))));
afterAll(() => core.close());

const day = (date: unknown): string => {
  const text = String(date);
  return `${dayOf(text)}${MONTHS[monthNumberOf(text) - 1]?.slice(0, 3)}${yearOf(text) === 2026 ? "" : yearOf(text) % 100}`;
};

/** "8Oct-9Oct Sick 9Oct:morning". Earned Leave goes without saying. */
function brief(args: Fields): string {
  const { request_id, employee_id, leave_type, start, end, half_days, note } = args;
  const halves = (half_days as Booking["half_days"])?.map(
    ({ date, part }) => `${day(date)}:${part}`,
  );
  const dates = start && [...new Set([start, end].map(day))].join("-");
  const type = leave_type !== "Earned Leave" && (leave_type as string | undefined)?.split(" ")[0];
  return [request_id, employee_id, dates, type, ...(halves ?? []), note && `"${note as string}"`]
    .filter(Boolean)
    .join(" ");
}

/** Where a conversation ends: its calls, a question after "?", or "unread" for a message that is no edit. */
async function outcome(turns: string[]): Promise<string> {
  const guide = phrasebook(leaveDeps(core), async () => undefined).request_leave!;
  const user = await callerOf(core, "E1042");
  let [text, said, draft]: [string, string, Fields[] | undefined] = ["", "", undefined];
  for (const turn of turns) {
    text += text && (draft && said.startsWith("?") ? " " : "\n");
    text += turn;
    const utterance = { text, user, earlier: [] };
    const filled: Awaited<ReturnType<NonNullable<typeof guide.revise>>> = await (draft
      ? guide.revise!(utterance, draft)
      : guide.fill!(utterance));
    if (filled && "args" in filled) draft = [filled.args].flat();
    said = !filled
      ? "unread"
      : "ask" in filled
        ? `?${filled.ask}`
        : draft!.map(brief).join(" + ") || "nothing";
  }
  return said;
}

/** Each row is an outcome, and then the conversations that end in it. */
function rows(table: string): [string, string][] {
  return table
    .trim()
    .split("\n")
    .flatMap((row) => {
      const [wanted = "", ways = ""] = row.trim().split(" = ");
      return ways.split(" | ").map((way): [string, string] => [way, wanted]);
    });
}

/** A question need only hold the words after the "?". */
const like = (wanted: string): unknown =>
  wanted.startsWith("?") ? expect.stringMatching(`^\\?.*${wanted.slice(1)}`) : wanted;

const CONVERSATIONS: Record<string, string> = {
  "": `
    14Dec-17Dec = leave from dec 14, back in office on dec 18 | off from 14 December, returning on the 18th | I'm away from Dec 14 and will be back at work on Friday | 4 days off starting 14 dec | leave 14th Dec till Thursday | book leave. Start date 14 Dec, end date 17 Dec | in December I'd like the 14th to the 17th off
    7Dec + 11Dec = off on 7 dec and 11 dec (not the days between) | book the 7th and the 11th of December | I need Dec 7 off, and also Dec 11
    12Oct-13Oct + 15Oct-16Oct = 12 to 16 Oct except the 14th | book 12-16 October but I'll work on the Wednesday | week of 12 Oct off apart from Wednesday | leave on 12, 13, 15 and 16 oct
    9Dec-15Dec = My sister is getting married on 12 December in Jaipur and the family arrives on the 10th. I'd like to be off from 9 December to 15 December. Can you put that in? | Hi! The wedding is on 12 Dec, so I need 9 to 15 Dec off. We fly back on the 15th. | I was off on 25 September, I know. Could I take Dec 9-15 for my parents' 40th anniversary on the 13th? | Arjun is off on 1 Dec so please book me 9 Dec - 15 Dec
    12Oct = I need leave for my wife's surgery on 12 October | book the twelfth of October | book 9 Oct off, sorry, 12 Oct | day off on the 12 | leave on 12th Octobr | Monday after next off please | a week on Monday off | My mother is in hospital until Friday, I need 12 Oct off
    14Oct Casual = pls mark 14 oct as CL | casual leave → 14/10 | Kid's sick, can't come in on the 14th → casual
    14Dec-16Dec = I want to take some time off → annual → dec 14 - dec 16 | I need three days off → from 14 Dec | book leave 14/12 to 16/12 | book 14/15 Dec and 16 Dec
    ?Which type = Kid's got chickenpox, won't make it in tomorrow | my son is sick so I need Monday off | need Monday off to look after my sick mother | Book sick or casual leave on 3 November
    1Oct Sick = I'm sick today | woke up with a fever this morning, taking the day off | got a migraine, not coming in today | my wife is away and I am not feeling well today
    28Sep Sick = I was sick on Monday | I was ill on the 28th, please log it
    ?already passed = book 28 September off | book leave on 3 March 2026
    28Sep = book 28 September off → 28 Sept | forgot to book last Monday off
    ?could be 3 April = book 3/4 off
    3Mar27 = book 3/4 off → 3 March | book 3rd Mrach
    3Nov = PTO on 11/3 → November | PTO on 11/3 → the 3rd | PTO on 11/3 → 3 | PTO on 11/3 → the 5th → in Nov please | book 3.11.2026 off → november | book 14 Dec off → make it 11/3 → November | book 14 Dec off → make it 11/3 → the 5th → the 3rd
    11Mar27 = PTO on 11/3 → March | PTO on 11/3 → the 11th
    3Nov-5Nov = PTO 11/3-11/5 → November | PTO 11/3 to 11/5 → the 3rd | PTO on 11/3 → the 3rd to the 5th | 3 days off from 11/3 → Nov
    3Nov Casual = book 11/3 off → November, as casual leave | book 11/3 off → casual → the 3rd
    5Nov = PTO on 11/3 → 5 November | PTO on 11/3 → the 5th of November | PTO on 11/3 → the 5th → Nov 5
    ?could be 11 March = PTO on 11/3 → the 5th | PTO on 11/3 → December | PTO on 11/3 → the 5th → the 6th | book 14 Dec off → make it 11/3 → the 5th
    ?Which do you mean = book Monday or Tuesday off
    ?Which dates = book leave | book every Friday in November off | I need 2 days off | I need a Friday off in November
    ?Which days of that week = 2 days off next week
    5Oct-9Oct = next week off please | a week off from Monday | book leave from Monday morning to Friday afternoon
    9Oct-12Oct = book next Friday and the Monday | off 9 Oct, back Tuesday
    7Dec-11Dec = first week of December off | the whole week beginning 7 December
    5Oct Casual + 6Oct Sick = book Monday as casual and Tuesday as sick leave
    5Oct 5Oct:afternoon = half day on Monday → afternoon | Monday afternoon off | book me a half day → 5 October, after lunch | half day Monday, I'll work the morning | second half off on 5 oct
    5Oct-6Oct 6Oct:morning = Monday off and Tuesday morning | book 5 to 6 Oct with a half day on the 6th → morning
    14Oct-15Oct = I'm moving house on the 14th so I'll need that day and the day after off | I worked last Saturday so I want 14-15 Oct off | Off 14-15 Oct. My cover is Arjun, he's back from his leave on 9 Oct
    2Nov + 4Nov = 3 days from 2 Nov except the 3rd | I need time off → next month → the 2nd and 4th
    28Oct-3Nov = leave from 28 to 3 Nov
    26Oct-28Oct = leave 10/26-10/28 | 26 to 28 October off, it's half term | first day out is Oct 26, back in the office Oct 29
    29Sep-1Oct Sick = I've been ill since Tuesday
    2Oct = book Friday off. I'll be back on Monday | tomorrow off, just the one day
    5Oct "I am moving" = book Monday off because I am moving | book Monday off with the note: I am moving`,
  "I need next Thursday and Friday off": `
    14Jan27-15Jan27 = change the dates to 14 and 15 January | move it to 14-15 Jan | actually can we do 14 and 15 January instead | Jan 14th & 15th rather | change it from 8-9 Oct to 14-15 Jan | move it to 14 January
    14Oct-15Oct = wait, make that the 14th and 15th | no, 14 and 15 | sorry I meant the fourteenth and fifteenth | 14-15 instead | change the dates → 14 and 15 | the trip moved to the 13th, so make it 14 to 15
    7Oct-9Oct = add Wednesday too | and Wednesday | Wednesday as well please | can you include the 7th | start on Wednesday | from Wednesday instead | start a day earlier | add the day before | add a day at the start | make it Wed to Fri | throw in Wednesday
    9Oct = not Thursday, only Friday | I don't need Thursday | just Friday | Friday, not Thursday | drop the first day | I have to work on Thursday | remove thurs | cancel the Thursday | only the 9th | don't book Thursday | keep Friday, lose Thursday | Thursday doesn't work
    8Oct = drop the Friday | Thursday only | one day is enough | make it one day | a day shorter | I'll be back on Friday | take Friday out | skip the last day | actually I can come in on Friday | only the first day
    8Oct-12Oct = add Monday | and the Monday after | one more day | extend it by a day | make it 3 days | until Monday | back on Tuesday | extend to the 12th | plus the following Monday | extend it → Monday | three days in total | come back a day later | make it 3
    15Oct-16Oct = the week after | push it back a week | same days the following week | a week later please | can we do the week after instead | move it by one week | make it the week after next | postpone by a week | the following Thursday and Friday
    7Oct-8Oct = a day earlier | bring it forward one day | Wednesday and Thursday instead | swap Friday for Wednesday | Wednesday instead of Friday | move it forward a day → earlier
    9Oct-12Oct = shift it a day later | Friday and Monday instead | drop Thursday and add Monday
    8Oct + 12Oct = move Friday to Monday | Monday instead of Friday | not Friday, Monday | change the 9th to the 12th
    6Oct + 8Oct-9Oct = also Tuesday | I also need the 6th
    5Oct-9Oct = make it the whole week | all of next week actually
    8Nov-9Nov = same dates in November | sorry, I meant November | next month instead
    8Oct-9Oct Casual = make it casual leave | use CL | casual, not earned | change earned to casual | can you take it from my casual leave instead | change the type → casual | I don't want to use earned, use casual
    8Oct-9Oct = make it sick leave → no, vacation | Friday afternoon only → make it a full day | add a note: dentist → remove the note
    8Oct + 9Oct Unpaid = make Friday unpaid
    8Oct-9Oct + 12Oct Casual = add Monday as casual leave
    8Oct-9Oct 9Oct:morning = Friday is just the morning | make Friday a half day → morning | only the morning on Friday | I'll work Friday afternoon | last day first half only | half day on Friday, in the morning
    7Oct-9Oct 7Oct:afternoon = add Wednesday afternoon | start Wednesday after lunch
    8Oct-9Oct "family wedding" = add a note: family wedding | note: family wedding | add a note → family wedding | the reason is family wedding
    12Oct-14Oct Casual = make it 12 to 14 Oct and casual | casual leave, Monday the 12th for three days
    nothing = drop Thursday and Friday | drop Friday → and remove Thursday
    ?called "maternity" = make it maternity leave
    unread = never mind | don't book it | cancel that | cancel my leave on 3 November | forget it, thanks | how many casual leaves do I have? | is Monday a holiday? | thanks | cancel the sick leave | I don't need those days any more`,
  "book annual leave 21 dec to 24 dec": `
    21Dec-23Dec = actually make it till the 23rd | till 23 | the 23rd, not the 24th | end on Wednesday | back on the 24th | one less day | cut it to 3 days | shorten it by a day | last day should be the 23rd | until the 23rd instead of the 24th | change the end date to 23 Dec | I'm working Christmas Eve
    21Dec-4Jan27 = extend until the 4th | through Jan 4 | I'm back on 5 January
    22Dec-24Dec = start on the 22nd | from Tuesday | start a day later | 22nd not 21st | change the start to the 22nd
    18Dec-24Dec = start from the 18th | add the Friday before | the 18th instead of the 21st
    21Dec + 23Dec-24Dec = except Tuesday | but not the 22nd | I'll be in the office on the 22nd
    14Dec-17Dec = a week earlier | the week before | move it to the 14th | start on the 14th, same length
    21Dec-22Dec = only the first two days | drop the last 2 days | just two days
    21Jan27-24Jan27 = January, not December`,
  "book 5 April off": `
    6Apr27 = actually make it 6 April | Tuesday instead | the 6th | no, the day after | 6th not 5th | oops, 6 | move it from the 5th to the 6th | make it 6/4 → 6 April
    9Apr27 = make it the Friday | how about Friday instead
    28Apr27 = the 28th instead
    5Apr27-6Apr27 = and the next day too | make it two days | and the 6th
    5Apr27 5Apr27:afternoon = just the afternoon | make it a half day → pm | morning only → sorry, afternoon not morning
    6Apr27 6Apr27:morning = only the morning → make it Tuesday
    5Apr27-16Apr27 = make it two weeks | a fortnight actually
    ?already passed = make it 28 September 2026`,
  "apply leave 24 to 26 Nov": `
    24Nov-27Nov = oh and the Friday | run it to the 27th | push the end out to Friday | return on the 30th instead of the 27th | +27th
    25Nov-27Nov = 25 to 27 works better | replace 24 with 27 | I have a deadline on the 24th, can we push it by a day
    24Nov-25Nov = lop a day off the end | take off the last day | leave Tuesday as it is and drop Thursday | I'm needed on Thursday | 3 is too many, keep first two only | Thursday's no good
    24Nov + 26Nov = I've got a meeting on the 25th, so leave that one out | leave out the middle day
    23Nov-26Nov = bring the start forward to Monday | 4 days starting the 23rd
    23Nov-27Nov = a day either side | the whole of that week
    24Nov-27Nov 27Nov:morning = add Friday but only the morning
    24Nov-26Nov "house move" = put "house move" as the reason | reason - house move
    unread = Let me check with my wife on Friday | my manager is off on Monday, who approves? | I'll tell Arjun tomorrow | thanks, see you in a week | will it be approved by Friday? | looks good`,
  "book leave 16 to 18 November": `
    16Nov-19Nov = the course has been extended by a day | up to and including the 19th | start is fine, it should be the 19th | my train is on Thursday evening so I'll need that too | I plan to rejoin on the 20th, so up to the day before that | until the 20th → no, 19th | go on, four | The party is on the 19th. Include that day also.
    17Nov-18Nov = I present on Monday, so I can't leave until Tuesday | there's an audit on the 16th so remove that | I'll go a day later but come back the same day | the 16th is looking tricky → drop it
    18Nov = I have a demo on the 16th and 17th so remove those | nix the first two days
    13Nov-18Nov = tack the Friday on the front | the end stays put, make it the 13th
    23Nov-25Nov = the trip has slipped by a week | same three days, week of the 23rd | They come a week later, so move the dates to match | push it back a week so it starts on the 23rd
    16Dec-17Dec = same dates but December, and stop at the 17th
    16Nov-18Nov Casual = I'd rather save my earned leave for December, so use casual
    16Nov-18Nov = make it 23 to 25 → sorry, I had it right the first time
    16Nov-18Nov 18Nov:morning = last day half, off 1st half | make the last day a half, I'll log on after lunch
    ?drop it, start there = the 16th is looking tricky
    unread = payslip for July instead | see you in two
    ?longer, shorter = they changed the course by a day`,
  "book the morning of 5 November off": `
    5Nov 5Nov:afternoon = flip that | I can work until 1, so afternoon only
    5Nov = it's the day after the party, best have the full day
    12Nov 12Nov:morning = The 5th is taken. The 12th is free though. | my other half prefers the 12th`,
  "book 19 October off": `19Oct-21Oct = add Wednesday | one more day`,
};

describe.each(Object.entries(CONVERSATIONS))("after %j", (opening, table) => {
  test.each(rows(table))("%s", async (turns, wanted) =>
    expect(await outcome([opening, ...turns.split(" → ")].filter(Boolean))).toEqual(like(wanted)),
  );
});

// With the router, the graph and the tools. "!" confirms the card.
test.each(
  rows(`
  LR-0002 6Apr27 = book 5 April off → ! → actually make it 6 April | book 5 April off → ! → move my leave from 5 to 6 April | book 5 April off → ! → change the dates of my leave request → 6 April | book 5 April off → ! → move LR-0002 to 7 April → sorry, the 6th
  6Apr27 = book 5 April off → ! → and the 6th too
  20Apr27 = book 5 April off → ! → and the 20th too
  LR-0002 12Oct = book next Friday off → ! → book 3 November off → ! → move my Friday to Monday
  LR-0002 19Oct = book 12 Oct off → ! → Change my leave from 12 to 19 October | book 12 Oct off → ! → book 3 Nov off → ! → reschedule my leave on 12 October to the 19th
  LR-0003 14Dec-18Dec = book 12 Oct off → ! → book 14-16 Dec off → ! → what is my balance → extend my December leave by two days
  LR-0002 12Oct-14Oct = book 12 Oct off → ! → book 3 Nov off → ! → what is my balance → please extend my leave until 14 October → LR-0002
  ?one unbroken period = book 12-16 Oct off → ! → change LR-0002 to leave out the 14th
  LR-0002 = book 12-13 Oct off → ! → trip fell through so I don't need those days any more
  LR-0002 7Apr27 = book 5 April off → ! → Spoke too soon! Could that be 7 April instead?
  LR-0002 = book 5 April off → ! → I have a launch that day. undo it
  ?left everything = book 5 April off → the visa is late, so don't apply for now
  16Nov-17Nov = how many days would 16 to 18 November cost me? → book it, but only till Tuesday
  20Apr27 = book 5 April off → ! → same again for 20 April
    16Nov-18Nov Casual = book 16 to 18 November off → how many casual leaves do I have? → use those instead
    5Oct-7Oct = E1001: who is out on Monday → and through Wednesday?
    Casual = how much earned leave do I have → and casual? | what's my leave balance → and sick? → what about casual
  E1043 1Oct Sick = E1001: one of my reports called in sick today, can you log it for them → Arjun | E1001: Arjun called in sick, please record it
  E1042 5Oct-6Oct Casual = E1001: record leave for Priya → Monday and Tuesday → casual | E1001: log casual leave for Priya on Monday → Tuesday too
  12Oct-16Oct = E1001: who is out next week → the week after | E1001: who is out this week → and next week? → and the week after that?
  7Oct = E1001: who is out on Monday → and the day after? → and the day after?
`),
)("%s", async (turns, wanted) => {
  const [, as, words = ""] = /^(?:(E\d+): )?(.*)/.exec(turns) ?? [];
  const talk = talkTo(await testDesk(), as);
  let last;
  for (const turn of words.split(" → "))
    last = await (turn === "!" ? talk.confirm() : talk.say(turn));
  const calls = [...last!.calls, ...last!.pending].map(({ args }) => brief(args));
  expect(calls.join(" + ") || `?${last!.answer}`).toEqual(like(wanted));
});

test.each(
  rows(`
    12Nov = holidays in November → take the 12th off | is 11 November a working day? → book the 12th off | E1001: who is out on 10 November? → book the 12th off
    17Nov-18Nov = holidays in November → book the 17th to the 18th off
    12Oct = holidays in November → book 12 October off | holidays in November → book Monday the 12th off | list the holidays for 2026 → take the 12th off | E1001: who was out in September? → take the 12th off
    5Oct = holidays in November → book Monday off
    28Sep Sick = holidays in November → I was ill on the 28th, please log it
    ?has no day 31 = holidays in November → take the 31st off
    3Nov = PTO on 11/3 → November | PTO on 11/3 → the 5th → November`),
)("a bare day or month goes by what was last shown: %s", async (words, wanted) => {
  const [, as, turns = ""] = /^(?:(E\d+): )?(.*)/.exec(words) ?? [];
  const { pending, answer } = await talkTo(await testDesk(), as).say(...turns.split(" → "));
  expect(pending.map(({ args }) => brief(args)).join(" + ") || `?${answer}`).toEqual(like(wanted));
});

test("a question about one's leave is answered with the one fact", async () => {
  const talk = talkTo(await testDesk());
  for (const dates of ["3 November", "12 to 13 October"]) {
    await talk.say(`book ${dates} off`);
    await talk.confirm();
  }
  const answer = async (text: string): Promise<string> => (await talk.say(text)).answer;
  expect(await answer("when is my next leave?")).toMatch(/^Your next leave is \*\*Mon 12 Oct/);
  expect(await answer("was my November leave approved?")).toMatch(/^LR-0002, \*\*pending/);
  expect(await answer("how much vacation did I use so far this year")).toMatch(
    /^Earned Leave: \*\*0 days\*\* used, 3 pending/,
  );
  expect(await answer("do I have enough leave left for 10 days?")).toMatch(
    /^\*\*No\.\*\* You have 9 days/,
  );
});

describe("a draft as a set of days", () => {
  const today = "2026-10-01";
  const isWorked = (date: string): boolean => weekdayOf(date) % 6 !== 0 && dayOf(date) !== 20;
  const workdays = { today, week: MONDAY_TO_FRIDAY, isWorked };
  const ahead = fc
    .nat(300)
    .map((days) => addDays(today, 20 + days))
    .filter(isWorked);
  const drafts = fc
    .tuple(ahead, fc.nat(12))
    .map(([start, more]) => daysIn({ start, end: addDays(start, more) }));
  const charged = (days: Days | undefined): string[] =>
    bookingsOf(days ?? [], workdays)
      .flatMap(datesIn)
      .filter(isWorked);
  const edited = (line: string, days: Days): Days => editOf(line, days, workdays).days ?? days;

  test("adding or dropping a day changes that day and no other", () => {
    fc.assert(
      fc.property(drafts, fc.integer({ min: -6, max: 16 }), (draft, offset) => {
        const date = addDays(draft[0]!.date, offset);
        fc.pre(isWorked(date));
        const others = charged(draft).filter((other) => other !== date);
        expect(charged(edited(`add ${wordDate(date)} too`, draft))).toEqual(
          [...others, date].sort(),
        );
        expect(charged(edited(`drop ${wordDate(date)}`, draft))).toEqual(others);
      }),
      { seed: 1 },
    );
  });

  test("a length is the number of days charged, and a move by days keeps it", () => {
    fc.assert(
      fc.property(drafts, fc.integer({ min: 2, max: 9 }), fc.nat(3), (whole, count, gap) => {
        const date = addDays(whole[0]!.date, gap + 1);
        const draft = minus(whole, { start: date, end: date }, workdays);
        const size = charged(draft).length;
        expect(charged(edited(`make it ${count} days`, whole))).toHaveLength(count);
        expect(charged(edited(`${count} more days`, draft))).toHaveLength(size + count);
        expect(charged(edited(`${count} days later`, draft))).toHaveLength(size);
      }),
      { seed: 1 },
    );
  });

  test("any jumble of edits gives bookings in order that do not overlap, or a question", () => {
    const words =
      "not only add drop till from back move to and , the 3rd 31st 14 feb friday mon next week days 2 later instead of half last day".split(
        " ",
      );
    fc.assert(
      fc.property(
        drafts,
        fc.array(fc.constantFrom(...words), { maxLength: 9 }),
        (draft, picked) => {
          const days = attempt(() => edited(picked.join(" "), draft));
          if (days instanceof Error) return void expect(days.message).toContain("?");
          const dates = bookingsOf(days, workdays).flatMap(datesIn);
          expect(dates).toEqual([...new Set(dates)].sort());
        },
      ),
      { seed: 1, numRuns: 1000 },
    );
  });
});
