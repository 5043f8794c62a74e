import { lines } from "./lines.js";

export const PREVIEW = lines(`
how many days would 6 to 10 November cost
preview leave from 2026-11-02 to 2026-11-06
what would it cost to take next week off
how much leave would I need for 24 Dec to 5 Jan
if I take Monday and Tuesday off how many days is that
how many days will be deducted if I'm off from 1 to 8 March
what would my balance be if I took Friday off
do I have enough leave for 5 to 9 April
preview my leave
what if I take 3 days off next week
how many leave days does 12 to 15 March use
check the cost of leave on 2026-12-24
would next Friday count as a leave day
how much would I have left after taking next week off
estimate leave for the first week of June
how many working days are there between 1 and 15 December
preview casual leave tomorrow
before I book, how many days is 10 to 14 May
can I afford to take 20 to 31 December off
how many days do I need to book for Monday to Thursday
what would a half day on Friday cost
simulate earned leave from Monday to Wednesday
suppose I took tomorrow off
how many days would I be charged for 22 to 27 January
dry run leave for next month
how much PTO will 3 to 7 August take
what will 2 to 4 June cost me
`);

export const REQUEST = lines(`
book leave
I want to apply for leave
book earned leave from 2026-11-02 to 2026-11-04
request time off next Monday
I'd like to take Friday off
can I take tomorrow off
can I have next week off
apply for casual leave on 12 March
put in a PTO request for 3 to 7 August
I need a day off
I need some time off in June
mark me as sick today
I'm sick today and can't come in
I'm unwell and won't be in tomorrow
book a half day on Thursday afternoon
take the morning off tomorrow
submit a leave request
please schedule my vacation for 20 to 31 December
book holiday from Monday to Wednesday
I want to book a holiday
I'll be off on the 14th
put me down for 3 days of leave starting Monday
book it
go ahead and request it
request those days
I want to use 2 days of annual leave next week
make a new leave request
help me ask for time off
how do I put in for leave
I'm taking next Thursday and Friday off for a wedding
request unpaid leave for 1 to 5 May
I need leave from the 3rd until the 9th
sick leave today
leave on Friday please
I am going on vacation from 2 June to 9 June
can I get leave for Monday
book 2026-11-02 off
request leave
I'd like to request leave for next month
log a sick day for yesterday
book maternity leave from 1 March to 30 August
let my manager know I want 4 to 6 July off
how can I make a leave request
where do I go to apply for time off
what are the steps to request leave
I want to know how to ask for leave
am I able to make a request for time off on 3 June
what is the way to book leave
I can't come in tomorrow, I have the flu
I won't be at work on Monday, I'm ill
`);

export const CANCEL = lines(`
cancel my leave
cancel LR-0001
withdraw my leave request
cancel it
cancel that request
I no longer need Friday off
I don't need my leave any more
please call off my vacation
cancel my time off next week
delete my pending request
remove the leave I booked for Monday
take back my leave application
undo that booking
cancel my holiday in December
I want to cancel request LR-0042
scrap my day off tomorrow
revoke my approved leave
cancel the casual leave on 12 March
my plans changed, cancel the leave
withdraw LR-0007 please
can you cancel my PTO
cancel my last request
cancel my sick day
retract the request I just made
cancel the leave I applied for
I changed my mind about the time off, cancel it
`);

export const DECIDE = lines(`
approve LR-0001
reject LR-0002
approve it
reject it
approve the request
approve Sam's leave
decline Alex's request
deny that leave request
please approve the pending request
sign off LR-0010
accept the leave request from Sam
turn down LR-0004 because we are short staffed
reject the request with note: release week
grant her leave
approve his time off
I approve
I want to approve my team's leave
refuse LR-0031
go ahead and approve that
approve the first one
reject the second one
approve all of them
approve the leave for next Monday
decline it, we need cover that day
authorise the vacation request
approve request 12
approve leave
`);
