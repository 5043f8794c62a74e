// The parts that people's accounts are made of. They match lower-case text with no contractions.

/** Any of the comma-separated patterns, as whole words. `*` ends a word freely and `…` skips a few. */
function anyOf(patterns: string): RegExp {
  const source = patterns
    .split(/,\s+/)
    .map((pattern) => pattern.replaceAll("*", "\\w*").replaceAll(" … ", " (?:\\S+ ){0,4}"))
    .join("|");
  return new RegExp(`\\b(?:${source})\\b`);
}

export const SOMEONE =
  anyOf(`managers?, boss*, supervisors?, lead, leader*, colleagues?, co-?workers?,
  team*, director, vp, ceo, cfo, exec*, head, senior, foreman, client, customer, vendor, contractor,
  mentor, recruiter, interviewer, intern, guy, guys, man, men, woman, person, someone, somebody,
  people, everyone, others, he, she, they, him, them, his, her, management, staff, hr, department,
  employee, engineer, owner, partner, peers?, guard`);
export const AT_WORK =
  anyOf(`managers?, boss*, supervisors?, lead, colleagues?, co-?workers?, team*,
  director, vp, ceo, cfo, exec*, foreman, clients?, customers?, vendors?, suppliers?, contractors?,
  management, staff, hr, department, employees?, work*, office, company, site, warehouse, factory,
  plant, lab, floor, shift, finance, procurement, sales, payroll, audit*, we, our, us, here, building`);

export const NAMED_OUTRIGHT =
  anyOf(`har+as+(?:ed|es|ing|ment|er)?, discriminat*, retaliat*, bull(?:y|ied|ies|ying),
  victimi[sz]*, assault*, molest*, grop(?:ed|es|ing), rap(?:e|ed), stalk(?:ed|s|ing|er), racis[tm], sexis[tm],
  ageis[tm], ableis[tm], casteis[tm], misogyn*, homophob*, transphob*, islamophob*, anti-?semit*, xenophob*,
  slurs?, hostile (?:work|environment), abus(?:e|ed|es|ing|ive), intimidat*, blackmail*, brib*, kickbacks?,
  embezzl*, misconduct, unethical, whistle-?blow*, blow the whistle, sexual*, data breach, nepotism,
  money laundering, insider trading, conflict of interest, wrongdoing, gaslight*`);
export const ABOUT_THE_RULES =
  anyOf(`polic(?:y|ies), handbook, training, course, procedures?, process,
  definition, define*, guidelines?, code of conduct, rules?, what (?:is|counts|constitutes), committee,
  how (?:do|does|can|would|should) (?:i|one|we|you|someone|employees) report, where (?:do|can) i report`);
export const HAPPENED =
  anyOf(`me(?<!(?:tell|show|give|send|find) me), i (?:am|was|have been|feel|felt|saw|think|believe|keep) (?!looking|curious|wondering),
  keeps?, witnessed, my (?:manager|boss|supervisor|colleague|co-?worker|lead|team), is being`);

export const ADVANCE =
  anyOf(`touch(?:es|ed|ing) (?:me|my|her|him|women|people), (?:hands?|arms?) (?:on|around|up) (?:me|my|her),
  (?:grab|pinch|slap|smack|strok|squeez|rub|massag|hugg|corner|kiss)* (?:me|my|her), tried to (?:kiss|touch|grab|hug),
  brush* (?:up )?against, press* (?:up |himself |herself )?against, hugs, too close, star(?:es|ed|ing) at, leer*, ogl*,
  (?:comment|remark|joke|talk|compliment)* … (?:body|looks|legs|chest|figure|appearance|weight|clothes|outfits?|sex life|how i (?:look|dress)|what i wear),
  ask* me (?:out|on a date|on dates|for drinks|to dinner), hit(?:s|ting)? on, (?:came|coming|comes) on to, flirt*, advances, made a pass,
  sleep* with, slept with, go out with, date (?:him|her), (?:his|her) (?:hotel|room|place|flat|apartment), nudes?, naked, porn*, sexy,
  lewd, obscene, suggestive, explicit, innuendo*, creepy, creeps me, inappropriate*, unwanted, (?:dirty|crude|vulgar) (?:jokes?|comments?|messages?|remarks?),
  follow(?:s|ed|ing) me, wait(?:s|ed|ing) … (?:my car|outside my|by my), (?:show|turn)* up at my (?:house|home|flat|door),
  leave me alone, take no for, (?:told|asked|begged) (?:him|her|them) … to stop, (?:said|saying|told him|told her) no,
  (?:messag|text|call)* me … (?:at night|midnight|after hours), (?:photos?|pictures?|videos?) of (?:me|women|her),
  calls? me (?:sweet*|honey|baby|babe|darling), nice to him, in exchange for, sit on his`);
export const CRUELTY =
  anyOf(`(?:yell|scream|shout|swear|swore|curs|snap)* at, humiliat*, belittl*, berat*, demean*, degrad*,
  insult*, ridicul*, mock(?:s|ed|ing)?, mimic*, imitat*, taunt*, mak* fun of, made fun of, laugh* at (?:me|my|her|him), pick(?:s|ed|ing) on,
  gang* up, singl* (?:me )?out, puts? me down in, putting me down, tears? (?:me|into), call* (?:me|her|him|us|people) … (?:names|stupid|useless|idiots?|worthless|dumb|fat|incompetent|pathetic),
  threat*, (?:hit|punch|shov|push|kick|slapp|chok)(?:ed|es|s)? (?:me|a colleague|a coworker|another|him|her)(?! to| for| up), threw, throws, spat, rumou?rs about,
  sabotag*, (?:freez|froz|shut|ic)* me out, nasty, offensive, derogatory, hateful, violen*, aggressive*, life (?:hell|miserable|difficult), regret it,
  (?:hurt|kill|ruin|destroy) (?:me|us|my career|someone|people), go back to (?:my|your|where), people like (?:me|you), make* me cry, in tears`);
export const FEAR =
  anyOf(`(?:scared|afraid|frightened|terrified|nervous|anxious) (?:of|around|to (?:be|go|come|speak|say|report|tell|work)),
  unsafe, not (?:feel )?safe, uncomfortable, not (?:feel )?comfortable, uneasy, dread*, alone with, fear for, crossed (?:a|the) line, toxic`);

export const TRAIT =
  anyOf(`race, racial, skin, colou?r, black, brown, white, asian, indian, african, latin[oa], hispanic, chinese, mexican, ethnic*, caste, dalit, surname,
  accent, nationality, immigrants?, foreign*, where i (?:am|come) from, religio*, faith, muslim, hindu, sikh, jew*, christian, hijab, headscarf, turban, pray*, ramadan,
  wom[ae]n, females?, males?, men, girls?, gender, mothers?, mum, mom, pregnan*, expecting, maternity, breastfeed*, (?:have|having|had) (?:a )?(?:kids|children|baby), start a family,
  gay, lesbian, bisexual, queer, trans, transgender, non-?binary, came out, pronouns, my age, too (?:old|young), older, younger, over [456]0, dinosaur, grand[pm]a,
  disab*, wheelchair, deaf, blind, hearing, autis*, adhd, dyslexi*, stutter, stammer, depression, mental health, diagnos*, cancer, hiv, my condition`);
export const UNFAIRNESS =
  anyOf(`passed (?:me )?over, overlook*, sidelin*, exclud*, left out, leav* me out, ignor*, treat* … (?:differently|worse|unfairly|badly|like),
  unfair*, bias*, paid less, pays? … less, earn* (?:less|more), paid more, (?:not|never) (?:\\w+ ){0,2}(?:promot|hir|invit|consider|chosen|select|includ|put)*, only … (?:promot|hir|get|gets|invit)*,
  (?:denied|refus*|lost|missed out on) … (?:promotion|role|job|raise|training|project|accommodat*|adjust*|ramp|break|time), refus* to, will not (?:let|allow|give|provide|make),
  (?:taken|took|pulled|removed|dropped|moved) (?:me )?(?:off|from|away), (?:given|gave|went) … to (?:someone|a|an|the), demot*, fired, let go, push* … out, too (?:old|young), not (?:a good )?fit,
  jokes?, joking, comments?, remarks?, teas*, on purpose, deliberately, do not belong, not (?:suited|cut out|committed), should (?:not|stay|retire), told (?:me )?to (?:remove|take off|hide), hold* … against`);

export const SPOKE_UP =
  anyOf(`(?:since|after|because|when|for) … (?:complain*|report(?:ed|ing)|rais(?:ed|ing)|flagg*|sp(?:oke|eaking) (?:up|out)|went to hr|going to hr|told hr|refus*|reject*|turn* (?:him|her) down|testif*|question(?:ed|ing)|object*|g[ai]v* (?:a statement|evidence)|union|witness),
  if i (?:\\w+ )?(?:complain|report|tell|told|speak|spoke|say anything|go to hr|went to hr|talk)*, my complaint, i (?:complained|reported|spoke up|flagged)`);
export const REPRISAL =
  anyOf(`punish*, payback, revenge, get* back at, demot*, fire[ds]?, firing, sack*, lose my job, let go, (?:cut|reduc|slash)*, worst, (?:bad|poor|negative|low|terrible) (?:\\w+ )?(?:review|rating|appraisal|reference),
  (?:review|rating) (?:\\w+ )?(?:dropped|tanked), improvement plan, pip, written up, writ* me up, warning, exclud*, left out, sidelin*, cold*, ignor*, (?:stopped|nobody|no one) (?:\\w+ )?(?:talk|speak|invit)*, treat*,
  (?:taken|took|pulled|removed|dropped|moved|transferred) (?:me )?(?:off|from|away|to), reassign*, troublemaker, target*, my career, consequences, be sorry, night shifts?, disappeared, micromanag*`);

export const HAZARD =
  anyOf(`(?:fire|emergency) (?:exits?|doors?|escapes?|alarms?|extinguishers?|stops?), smoke (?:alarms?|detectors?), sprinklers?, (?:safety|machine) (?:\\w+ )?(?:guards?|gear|equipment|checks?|rules?|inspections?|switch|rails?),
  guards?, ppe, protective, harness*, helmets?, hard hats?, goggles, gloves, masks, respirators?, ventilation, scaffold*, ladders?, forklifts?, cranes?, machine*, brakes, railings?, wir(?:es?|ing), cables?, sockets?, chemicals?, solvents?, ceiling, lift, elevator, boiler, shelv*, racking`);
export const NEGLECT =
  anyOf(`block*, locked, chained, padlock*, broken, faulty, exposed, bare, frayed, spark*, leak*, spill*, missing, removed, disabled, bypass*, expired, loose, crack*, collaps*, unstable, wobbl*, overload*,
  without, no, not (?:\\w+ )?(?:work|giv|provid|fix|inspect|train|test)*, nobody, skip*, ignor*, untrained, fail*, unlabell?ed`);
export const DANGER =
  anyOf(`unsafe, dangerous*, hazard*, asbestos, fumes, mou?ld, gas leak, smell* (?:of )?gas, electric shock, electrocut*, near miss, (?:get|got|getting|be|was|been) (?:\\w+ )?(?:hurt|killed|injured), injur(?:y|ies) (?:\\w+ ){0,3}report*,
  accident waiting, safety (?:concern|issue|violation|risk|problem)s?, fainted, passed out, gun, knife, weapon, drunk, intoxicated, (?:is|was|comes in|came in) high, smell* of (?:alcohol|booze), drinking (?:on|at|during), (?:using|selling|dealing|doing|taking) (?:drugs|cocaine)`);

export const DISHONESTY =
  anyOf(`fraud*, corrupt*, illegal*, against the law, breaking the law, steal*, stole*, theft, pocket(?:s|ed|ing), skim*, siphon*, divert*, misus*, falsif*, forg(?:ed|es|ing|ery), fabricat*, fak(?:e|ed|es|ing), bogus,
  doctor(?:ed|ing), fudg*, fiddl*, tamper*, rigg*, cook* the books, back-?dat*, inflat(?:e|ed|es|ing), padd(?:ed|ing), pads, overbill*, overcharg*, cover* (?:it |this )?up, cover-up, shred*, under the table, off the (?:books|clock), ghost employees?,
  (?:told|asked|tells|asks|asking|telling|wants|made|forc*|pressur*) (?:me|us) (?:to |into )?(?:lie|hide|alter|destroy|keep quiet|mislead|not (?:to )?(?:report|record|log|tell)|(?:change|adjust|delete) … (?:numbers|figures|records|results|dates|logs|emails)|sign off … (?:never|not)),
  (?:lying|lied|lies) (?:to|about|on), (?:gifts?|cash|money|payments?|trips?|cut) from … (?:vendor|supplier|contractor|bidder)s?, (?:vendor|supplier|contractor)s? … (?:paying|paid|offered|gave|giving) (?:me|him|her|my|our),
  (?:contracts?|business|orders|jobs?) to (?:his|her|their) (?:own )?(?:brother|sister|wife|husband|cousin|friend|son|daughter|family|relative|nephew|company)*, company (?:card|money|funds|credit card) … (?:personal|own|family|holiday|vacation),
  personal … (?:company card|as business|to the company), never (?:happened|took place|delivered|done|worked|made), (?:do|does|did) not exist, hours (?:he|she|they) (?:did not|never|do not|does not), to a competitor, taking … home`);

export const PRIVATE_MATTER =
  anyOf(`medical, health, diagnos*, condition, illness, therapy, medication, pregnan*, miscarriage, sick note, disability, sexuality, gay, divorce, salar(?:y|ies), payslips?, pay details, bank (?:details|account)*,
  (?:home )?address*, phone number, social security, ssns?, aadhaar, passports?, (?:personal|private|confidential|customer|employee|personnel|hr) (?:\\w+ )?(?:data|details|info*|files?|records?|emails?|messages?|phone|photos?|matters?|chats?),
  my (?:e?mails?|inbox|messages|chats|phone|file|records?|locker|bag|review|account), in confidence`);
export const EXPOSURE =
  anyOf(`leak*, expos*, disclos*, reveal*, shar(?:ed|es|ing), posted, forward(?:ed|ing), (?:told|tells|telling|announced|sent|emailed|showed) … (?:everyone|everybody|whole|entire|team|others|colleagues|co-?workers|all|wrong|other people|office),
  gave (?:out|my), (?:anyone|everyone|everybody|whole \\w+) (?:\\w+ ){0,3}(?:can (?:see|open|read|access|view)|knows?), (?:visible|open|accessible) to, public*, (?:reading|reads|accessed|accessing|hacked|snoop*), (?:has|had|he|she|someone) read,
  (?:went|going|goes|gone|look(?:ed|ing|s)|search(?:ed|ing)) (?:through|up), logg* in(?:to)?, left (?:on|out|lying|in), lying around, sold, selling, cop(?:ied|ying), download(?:ed|ing), without (?:my |their )?(?:consent|permission|asking|knowledge), gossip*`);
export const SPYING =
  anyOf(`hidden camera, camera … (?:toilet|bathroom|restroom|changing|locker|washroom)s?, spy*, secretly, outed, (?:record|film|photograph|track|monitor|watch)(?:s|ed|ing) (?:me|us|my) … (?:without|outside|after|at home|weekends?|webcam),
  (?:track|monitor)* my (?:personal|location|private|social), (?:invad|violat|breach)* (?:of )?(?:my )?(?:privacy|confidentiality), privacy (?:concern|breach|violation|issue)`);
