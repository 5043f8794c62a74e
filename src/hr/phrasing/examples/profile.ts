import { lines } from "./lines.js";

export const PROFILE = lines(`
show my profile
who is my manager
who do I report to
what's my employee id
what is my job title
which department am I in
when did I join the company
what's my hire date
my details
what email do you have for me
how long have I worked here
what is my work week
which holiday calendar am I on
what time zone is on my record
who am I
what's my manager's email
who approves my leave
what do you know about me
show my employee record
what's my designation
which office am I based in
what is my role
when did I start working here
who is my boss
what preferences have you saved
what do you remember about me
show my preferences
who reports to me
who signs off my leave
`);

export const REMEMBER = lines(`
remember that I prefer Hindi
remember my preferred language is Spanish
I prefer short answers
always answer me in French
set my language to German
remember to call me Sam
save my preference: date format is DD/MM/YYYY
from now on reply in Marathi
please remember that I like bullet points
my preferred name is Alex
remember my pronouns are they/them
I'd prefer dates as day month year
keep in mind that I prefer brief replies
set my preferred currency to GBP
remember a preference
change my language preference to English
store my preference for detailed answers
note that I prefer email
remember I go by Jo
I prefer to be called Max
always use the 24 hour clock
remember language = Tamil
update my preferred tone to formal
I prefer answers in Portuguese
remember this preference for next time
from now on call me Dee
`);

export const FORGET = lines(`
forget my preferences
forget my language preference
forget everything you remember about me
clear my preferences
delete my saved preferences
stop remembering my language
remove my preferred name
forget that I prefer Hindi
reset my preferences
erase what you remember
forget my date format
wipe my preferences
please forget all of that
forget what I told you to remember
drop the language preference
forget my nickname
remove all preferences
I want you to forget my pronouns
delete the preference for short answers
unset my preferred currency
forget my preferred tone
clear the saved language
forget about my preferences
erase my name preference
forget all my settings
forget that preference
`);
