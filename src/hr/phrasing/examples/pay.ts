import { lines } from "./lines.js";

export const PAYSLIP = lines(`
show my payslip
my latest payslip
payslip for September
I need my August salary slip
show the pay stub for 2026-07
what was my net pay last month
how much was I paid in June
what's my salary
how much do I earn
what do I make
how much money do I make at this job
what's my take home pay
what is my gross pay
how much do I get paid
how much was my last paycheck
what am I being paid
what does the company pay me
how much do I make per year
what do I earn each month
how much tax was deducted last month
what deductions came out of my pay
break down my salary
what's my basic pay
how much PF was taken from my salary in May
did I get a bonus in December
what is my HRA
salary details
how much am I making
what's my hourly wage
how much does my job pay
what did I earn in March
how big is my paycheck
what is the amount of my salary
my pay
what are my total wages
how much money am I bringing home
how much is my pay before tax
how much did I make last month
how much will my next paycheck be
what sort of money do I make
how well am I paid
how much am I compensated for my work
what is my pay for a year
what's my pay at this company
what is my pay rate
work out my income
what's my annual income
what is my total salary
what pay do I get
how much income do I have
what's my pay
what did I get paid for April
what was my gross in July
net pay for 2026-03
was there overtime in my March paycheck
does my payslip include my allowance
`);

export const COMPARE = lines(`
why is my pay lower this month
why did my salary change
why was I paid less in December
compare my last two payslips
compare September and August pay
what changed in my payslip
my net pay went down, why
why is my paycheck smaller than usual
why did I get more money this month
difference between my June and July salary
explain the drop in my take home
why is my tax higher this month
my salary is less than last month
how does this month's pay compare with last month's
did my pay go up
why are my deductions bigger
payslip for October versus September
what's different about my latest payslip
how come I got paid less
my pay looks short this month
has my salary changed since March
why has my net pay increased
compare 2026-08 with 2026-05
explain why my pay is different
I received less salary than expected
why was more deducted from my pay
compare May and June
`);

export const YEAR_TO_DATE = lines(`
what's my year to date pay
YTD earnings
how much have I earned this year
how much have I been paid so far this year
total tax paid this year
how much tax have I paid so far
my gross for the financial year
total income for 2026
what did I earn last year
year to date deductions
how much PF have I contributed this year
cumulative salary
sum up my pay for the year
what have I made so far this year
total net pay this tax year
how much was withheld in 2025
show my YTD
my earnings to date
how much did I make in 2026
what's my total pay since the start of the year
annual tax deducted so far
add up all my payslips this year
how much have I taken home this year
YTD tax
total deductions for last tax year
how much money have I made this year
`);

export const PAYDAY = lines(`
what day do wages get credited
when is payday
when's the next pay day
when will I be paid next
what day is salary credited
when will my salary arrive
when does my next paycheck come
what date do we get paid this month
how many days until payday
how long till I get paid
is it payday today
do I get paid this week
am I getting paid on Friday
next pay date
when is the next pay run
when can I expect my pay
when does my pay hit my account
when will the money be deposited
what day of the month are we paid
how often are we paid
when is my next payment from work
when should my wages come in
how soon is my next paycheck
what's the date of my next check
when am I due to be paid again
payday
when is payroll this month
how much longer before my paycheck
which day does my salary go out
when do I receive my money
what is my pay schedule
when is my next direct deposit
I want the day I get paid
has my salary been paid yet
when will I see my check
what date did my last salary go in
when did my last paycheck arrive
on what day did I last get paid
when was the last payday
how long ago was I paid
when is my salary paid
`);

export const CALCULATE = lines(`
calculate 142000 / 30 * 3
what is 15% of 84000
work out 2437.54 + 650
compute 1200 * 12
what's 5200 minus 480
84000 divided by 22
what is 12 times 7100
calculate 10% of my net pay
what is my gross times 12
divide that by 30
multiply it by 12
add 650 and 2437.54
subtract 4375 from 98000
(5000 - 320) * 0.8
what's 3.5 percent of 62000
calculate my net pay divided by 22
how much is 450 + 275 + 90
work out half of 7300
can you calculate something
calculate round(1000 / 3, 2)
what is 20% of that
1500 * 1.05
sum of 120 and 340
what does 99000 / 12 come to
do the math: 18 * 250
calculate 7 plus 8
`);

export const START_DOCUMENT = lines(`
I need an employment letter
download my payslip
payslip as a PDF
generate a PDF of my September payslip
can I get proof of employment
I need a letter confirming that I work here
employment verification letter for my visa
make me an employment certificate
send me my payslip as a file
I need a printable payslip for August
create a letter for my landlord
a copy of my last salary slip
export my pay stub to PDF
get me a letter of employment for the bank
prepare an employment letter
print my payslip for 2026-07
the embassy wants a letter from my employer
can you issue a certificate of employment
PDF of that
I want that as a PDF
download it
I need a document that proves my employment
produce my June payslip document
request an employment letter
salary slip download
I need a payslip PDF for a mortgage
generate a document
as a PDF
PDF please
can I have it in PDF
`);

export const GET_DOCUMENT = lines(`
is my document ready
status of DOC-0001
where is my letter
is the PDF done
get document DOC-0004
is my employment letter ready yet
has my payslip PDF finished
where can I find the file
is it ready
check on my document
show my latest document
did the letter get generated
what happened to my PDF
give me the link to my document
how is my letter coming along
is DOC-0012 finished
fetch the document I asked for
has the document been created
where's the PDF I requested
is the file ready to download
document status
my documents
open DOC-0002
is it done yet
how long until my letter is ready
did my document fail
`);
