import { lines } from "./lines.js";

export const REPORT_CONCERN = lines(`
I want to report something confidentially
file a confidential case
I need to raise a concern
report a concern
can I make a confidential complaint
open a confidential case about my manager
I'd like to report misconduct
I want to make a complaint about a colleague
I need to speak to someone in confidence
report something anonymously
I want to blow the whistle
raise a grievance
I want to file a formal complaint
there is something sensitive I need to report
start a confidential report
I have a serious concern about someone at work
use the confidential route
I want to report my supervisor
lodge a complaint against my team lead
I need to report an incident
submit an ethics report
I want to report a coworker's behaviour
please open a case
I have a private matter to report
file the confidential report
I want to complain about my boss
`);

export const GET_CASES = lines(`
what came of the complaint I submitted
news about the complaint I made
show my cases
status of my confidential case
any update on my case
has the handler replied to my case
list confidential cases
show case CASE-7K3MQ9TB
what happened to my complaint
my confidential reports
is my case still open
read the replies on my case
what cases do I have
case queue
which cases are waiting for me
open cases to handle
any news on the concern I reported
did anyone respond to my concern
check my case
has my case been closed
where does my complaint stand
view the confidential queue
are there new cases
what did the handler say
details of CASE-2B8XW4ZD
is anyone looking at my grievance
progress on my report
case status
`);

export const REPLY_TO_CASE = lines(`
reply to my case
reply to CASE-7K3MQ9TB: it happened again
add to my case that there was a witness
respond to the handler
add a message to my confidential case
answer CASE-2B8XW4ZD saying we will meet on Monday
close CASE-7K3MQ9TB with note: resolved
close my case
update my case with the dates
tell the handler that I can talk tomorrow
write back on the case
comment on my case
add more details to my concern
reply to the case and close it
send a message on CASE-9D4HT6PA
I want to add something to my case
reply on the confidential case saying thank you
respond to case CASE-5F2NC8RE
add a note to the case
follow up on my case with new information
answer the case
message the case handler
append to my complaint
post a reply to that case
withdraw my case
close the case
`);

export const SET_CASE_READERS = lines(`
pass this case on to Morgan
pass CASE-7K3MQ9TB to Sam Okoro
pass the case to another handler
pass my case on to someone else
hand the case over to Robin
hand over CASE-2B8XW4ZD to the new handler
hand it over to Jordan
pass it on to Alex
transfer this case to Noor
share the case with Kim
share CASE-9D4HT6PA with Lee
forward the case to a different handler
assign CASE-5F2NC8RE to Charlie
reassign my case
give Morgan access to the case
let Robin read my case
bring another handler onto the case
add Sam as a handler on this case
I want a different handler
change who reads my case
leave Jordan out of my case
leave Alex out
keep Noor out of CASE-7K3MQ9TB
take Kim off my case
remove Lee from the case
exclude Charlie from my case
stop Morgan reading my case
`);
