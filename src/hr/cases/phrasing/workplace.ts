// Signs of danger, misconduct and breaches of privacy.
import { anyOf } from "./manner.js";

export const DANGER = anyOf(`
  unsafe, dangerous*, hazard*, asbestos, fumes, mou?ld, gas leak, smell* (?:of )?gas,
  electric shock, electrocut*, near miss,
  (?:get|got|getting|be|(?<!i )was|been) (?:\\w+ )?(?:hurt|killed|injured),
  injur(?:y|ies) (?:\\w+ ){0,3}report*, accident waiting,
  safety (?:concern|issue|violation|risk|problem)s?, fainted, passed out, gun, knife, weapon,
  drunk, intoxicated, (?:is|was|comes in|came in) high,
  (?:smell|reek|stink)* (?:of|like) (?:alcohol|booze|beer|weed|drink), drinking (?:on|at|during),
  (?:using|selling|dealing|doing|taking) (?:drugs|cocaine)
`);

export const HAZARD = anyOf(`
  (?:fire|emergency) (?:exits?|doors?|escapes?|alarms?|extinguishers?|stops?),
  smoke (?:alarms?|detectors?), sprinklers?,
  (?:safety|machine) (?:\\w+ )?(?:guards?|gear|equipment|checks?|rules?|inspections?|switch|rails?),
  guards?, ppe, protective, harness*, helmets?, hard hats?, goggles, gloves, masks, respirators?,
  ventilation, scaffold*, ladders?, forklifts?, cranes?, machine*, brakes, railings?,
  wir(?:es?|ing), cables?, sockets?, chemicals?, solvents?, ceiling, lift, elevator, boiler,
  shelv*, racking, electric*, panel, press, saw, blade, conveyor, roof, stair*, floor, aisle,
  pallets?, drums?, tanks?, valve, gas, acid, dust, smoke, heat, truck, van, tyres?, tires?, crew,
  driver, drive, warehouse, plant, site, lab, safety, first aid, lockout, equipment, injur*,
  accident, waste, needles?, loading, live wires?, operators?, drivers, without (?:a )?break,
  hours without, fire, flames?, sparks?, oil, fuel, cylinders?, pressure, noise, radiation, blood,
  sharp, glass, heavy, height, trench, vehicles?, tools?, grinder, furnace, oven, freezer, kitchen,
  basement, exits?, alarms?, river, drains?, toxic, contaminat*, rats?, air, water, temperature,
  beams?, walls?, balcony, platform, way out, boxes, corridor, walkway, lighting, evacuat*
`);

export const NEGLECT = anyOf(`
  block*, locked, chained, padlock*, broken, faulty, exposed, bare, frayed, spark*, leak*, spill*,
  missing, removed, disabled, bypass*, expired, loose, crack*, collaps*, unstable, wobbl*,
  overload*, without, no (?!longer), not (?:\\w+ )?(?:work|giv|provid|fix|inspect|train|test)*,
  nobody, skip*, ignor*, untrained, fail*, unlabell?ed, drip*, dizzy, sick, cough*, burn*, fell,
  fall*, slip*, tripp*, nearly, almost, hurt, smell*, off, shock*, rust*, worn, damaged, jammed,
  taped, stacked, dump*, shortcuts?, cut* corners, out of (?:date|order), for (?:weeks|months),
  hours straight, asleep, not to, never, hanging, on something, pushed to, pour*, sway*, still,
  bleed*, breath*, headaches?, rash*, crush*, caught, trapped, stuck, flood*, wet, overheat*,
  risk*, die, killed, hospital, uncovered, open, not (?:been )?\\w+ed, unqualified, unlicensed,
  no one, piled, in front of, obstruct*
`);

export const DISHONESTY = anyOf(`
  fraud*, corrupt*, illegal*, against the law, breaking the law, steal*, stole*, theft,
  pocket(?:s|ed|ing), skim*, siphon*, divert*, misus*, falsif*, forg(?:ed|es|ing|ery), fabricat*,
  fak(?:e|ed|es|ing), bogus, doctor(?:ed|ing), fudg*, fiddl*, tamper*, rigg*, cook* the books,
  back-?dat*, inflat(?:e|ed|es|ing), padd(?:ed|ing), pads, overbill*, overcharg*,
  cover* (?:it |this )?up, cover-up, shred*, under the table, off the (?:books|clock),
  ghost employees?,
  (?:told|asked|tells|asks|asking|telling|wants|made|forc*|pressur*) (?:me|us) (?:to |into )?(?:lie|hide|alter|destroy|keep quiet|mislead|not (?:to )?(?:report|record|log|tell)|(?:change|adjust|delete) … (?:numbers|figures|records|results|dates|logs|emails)|sign off … (?:never|not)),
  (?:lying|lied|lies) (?:to|about|on),
  (?:gifts?|cash|money|payments?|trips?|cut) from … (?:vendor|supplier|contractor|bidder)s?,
  (?:vendor|supplier|contractor)s? … (?:paying|paid|offered|gave|giving) (?:me|him|her|my|our),
  (?:contracts?|business|orders|jobs?) to (?:his|her|their) (?:own )?(?:brother|sister|wife|husband|cousin|friend|son|daughter|family|relative|nephew|company)*,
  company (?:card|money|funds|credit card) … (?:personal|own|family|holiday|vacation),
  personal … (?:company card|as business|to the company),
  never (?:happened|took place|delivered|done|worked|made), (?:do|does|did) not exist,
  hours (?:he|she|they) (?:did not|never|do not|does not), to a competitor, taking … home, made up,
  mak* up (?:the )?(?:numbers|figures|results), gets? a cut, clock out,
  never (?:took|went|ran|received), look the other way, laundering, side (?:deal|payment)s?,
  shell compan*, price[- ]fixing, cheat*, scam*, insider
`);

export const COMPANY_AFFAIRS = anyOf(`
  invoices?, receipts?, expenses?, claims?, accounts?, books, funds?, money, cash, budget, revenue,
  deals?, contracts?, bids?, tenders?, vendors?, suppliers?, audit*, inspect*, regulators?,
  results, figures, numbers, records?, reports?, certificat*, signatures?, timesheets?, hours,
  stock, inventory, laptops, shares, customers?, clients?, officials?, hired, hiring, donations?,
  licen[cs]e*, logs?, refunds?, billing, charg*, payments?, paid, inspection, merger, officer,
  shipment, emails, lawyers?, overtime, purchas*, orders?, sales, profits?, loss*, tax*, payroll,
  commission, discounts?, donat*, grants?, petty, till, goods, products?, documents?, paperwork,
  data, tests?, quality, investors?, board, competitors?, government, permits?, sign*
`);

export const COVERTNESS = anyOf(`
  personal (?:account|use|trips?),
  (?:his|her|their) (?:own|nephew|niece|cousin|brother*|sister*|wife|husband|son|daughter|friend|girlfriend|boyfriend|pocket),
  hid(?:e|es|ing|den), secret*, quietly, suspicious*, suspect, fishy, shady, dodgy,
  (?:not|never) (?:\\w+ )?(?:signed|add up|match|real|right|happen*|deliver*|declar*|disclos*|tested|true|perform*|order*|provid*),
  never, twice, duplicate, missing, disappear*, chang* the, alter*, delet*, edit*, manipulat*,
  mislead*, pretend*, look better, before the (?:audit|announcement|inspection),
  without (?:any|approval|telling), in return, to win, to pick, resell*, selling, under-?report*,
  round* up, owns, belongs to, same (?:card|account), over and over,
  nobody (?:\\w+ )?(?:carried|did|checked), right before,
  (?:are|is|were|was) not (?:on|there|here|even), back door, friends?, relatives?,
  to get … through, on the side, off the record, nobody (?:knows|notices), blind eye,
  does not look right, split*, moving, private account, own business, higher than, lower than,
  actually, really, two sets, paid for by, agree* (?:on )?prices, rival, overheard
`);

export const SPYING = anyOf(`
  hidden camera, camera … (?:toilet|bathroom|restroom|changing|locker|washroom)s?, spy*, secretly,
  outed,
  (?:record|film|photograph|track|monitor|watch)(?:s|ed|ing) (?:me|us|my) … (?:without|outside|after|at home|weekends?|webcam),
  (?:track|monitor)* my (?:personal|location|private|social),
  (?:invad|violat|breach)* (?:of )?(?:my )?(?:privacy|confidentiality),
  privacy (?:concern|breach|violation|issue), camera (?:\\S+ ){0,5}changing,
  track* my (?:\\S+ )?location, keylogger, spyware, listen* (?:in )?(?:on|to) my
`);

export const PRIVATE_MATTER = anyOf(`
  medical, health, diagnos*, condition, illness, therapy, medication, pregnan*, miscarriage,
  sick note, disability, sexuality, gay, divorce, salar(?:y|ies), payslips?, pay details,
  bank (?:details|account)*, (?:home )?address*, phone number, social security, ssns?, aadhaar,
  passports?,
  (?:personal|private|confidential|customer|employee|personnel|hr) (?:\\w+ )?(?:data|details|info*|files?|records?|emails?|messages?|phone|photos?|matters?|chats?),
  my (?:e?mails?|inbox|messages|chats|phone|file|records?|locker|bag|review|account),
  in confidence, depression, anxiety, mental, hiv, cancer, ivf, rehab, doctor's, test results,
  whatsapp, browsing, location, social media, date of birth, tax (?:ids?|forms?),
  id (?:numbers?|cards?), background check, disciplinary, passwords?, card numbers,
  (?:customer|client|patient|staff|employee)s?'?s? (?:lists?|database|data),
  something (?:private|personal), why i was, what i (?:earn|make|told|said), webcam, instagram,
  facebook, gmail, records, files?, private, personal, confidential, privacy, surgery, counsell*,
  psychiatr*, appointments? with, debts?, screen, keystrokes, microphone, photos? of,
  contact details, my number, inbox, off sick, sickness
`);

export const EXPOSURE = anyOf(`
  leak*, expos*, disclos*, reveal*, (?<!i )(?:shar|forward)(?:ed|es|ing), posted,
  (?:told|tells|telling|announced|sent|emailed|showed) … (?:everyone|everybody|whole|entire|team|others|colleagues|co-?workers|all|wrong|other people|office),
  gave (?:out|my),
  (?:anyone|everyone|everybody|whole \\w+) (?:\\w+ ){0,3}(?:can (?:see|open|read|access|view)|knows?),
  (?:visible|open|accessible) to, public*, (?:reading|reads|accessed|accessing|hacked|snoop*),
  (?:has|had|he|she|someone) read,
  (?:went|going|goes|gone|look(?:ed|ing|s)|search(?:ed|ing)) (?:through|up), logg* in(?:to)?,
  left (?:on|out|lying|in), lying around, sold, selling, cop(?:ied|ying), download(?:ed|ing),
  without (?:my |their )?(?:consent|permission|asking|knowledge), gossip*, opened, by mistake,
  accidentally, another employee, someone else, shared (?:drive|folder), unlocked, unencrypted,
  usb, printer, bin, knows? (?:about|my), knew, found out, read (?:out|my), discuss*, mentioned,
  circulat*, passed (?:on|around), no reason, should not, in front of, group chat, slack,
  look* at my, (?:demand|insist)*, wrong (?:person|list|address), telling (?:people|others),
  told (?:people|my|them|him|her|a), asked for (?:the|my) password, sitting (?:in|on|out),
  open box, by itself, emailed to, sent to, upload*, online, internet, website, third part*,
  outside, stranger*, anyone, everyone, access*, monitor*, track*, record(?:ed|ing), screenshots?,
  lost, stolen, hack*, seems? to know, pinned, notice ?board, list of
`);
