import { lines } from "./lines.js";

export const HOLIDAYS = lines(`
what are the upcoming holidays
when's the next public holiday
holidays in November
list the company holidays for 2027
holiday calendar
show the holiday list
do we have a holiday next week
which bank holidays are coming up
how long until the next holiday
how many days till our next holiday
what date is the next office holiday
when is the office closed in December
what days is the office shut this year
when is Diwali
do we get Christmas off
is Good Friday a holiday for us
which day is Thanksgiving this year
how many public holidays are there this year
what holidays do we get
which holidays are left this year
when do we next get a day off
when's my next day off work
what is our next day off
is there a long weekend soon
any holiday coming soon
when will I next have a holiday
what's the next holiday that I get off
when do I get off work for a holiday again
are there any days off coming up
next holiday
holidays
what were the holidays last month
what is the next paid day off on the calendar
how soon is the next break from work
when is the next vacation day for everyone
I need the date of the next holiday
how long do I have to wait for a day off
what festivals are we off for
when is my next vacation
show holidays for month 11
how long is it until we have a day off
how many more days until the next break
when is the next day we are scheduled to be off
which day will I be off next
when's the next day I don't have to work
when will work next give us time off
when is the following holiday
what day is the coming day off
do I have a holiday coming up
`);

export const WORKING_DAY = lines(`
is 2026-10-20 a working day
is tomorrow a working day
is Monday a holiday
is today a holiday
do I have to work on Friday
do we work on 26 January
is the office open on 24 December
is the office closed tomorrow
am I working next Saturday
is 2 October a day off
is the 15th a business day
is 2027-01-01 a public holiday
do I need to come in on Monday
are we off on Friday
are we working on the 9th
is next Tuesday a normal work day
check if 25 December is a working day
is there work tomorrow
is it a holiday on 1 May
will the office be open on Monday
do we have Monday off
is 14 March a workday for me
is Saturday a working day
am I expected at work on 3 April
is 2026-11-09 a holiday or a working day
are we open on 31 December
is it a working day
`);
