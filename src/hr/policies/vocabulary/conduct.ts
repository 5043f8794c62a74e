import type { Concept } from "./concept.js";

export const CONDUCT: readonly Concept[] = [
  {
    near: ["complaint", "code of conduct"],
    names:
      "harassment, harass, bully, bullying, intimidation, posh, unwelcome, abuse, sexual advances, hostile environment, stalking",
    cues: "inappropriate, creepy, touched, groped, stalk, lewd, advances, hitting on, threatened, yell, uncomfortable, offensive, sexual, comments about, jokes, flirt, creep, molest, assault, without consent, grope, grabbed, leer, staring, stares, catcall, sleazy, pervert, dirty messages, explicit, porn, nude, sexting, unwanted, pester, humiliate, belittle, insult, mock, make fun, makes fun, picking on, picks on, shout at, scream at, slur, name calling, misbehave, eve teasing, kiss, hug, remarks, demeaning, toxic, following me, followed me, cross line, crossing line, crossed line, inappropriately, sexually, leave me alone, personal space",
  },
  {
    near: ["harassment"],
    names:
      "discrimination, discriminate, equal opportunity, racism, racist, sexism, sexist, bias, protected characteristic, protected class",
    cues: "treated differently, treated unfairly, caste, race, religion, gay, transgender, ethnicity, passed over, gender, age, sexual orientation, lgbt, queer, skin colour, skin color, fairly, unfair, prejudice, homophobic, transphobic, ageism, ageist, too old, being woman, muslim, hindu, christian, jewish, sikh, dalit, asian, lesbian, bisexual, trans, nonbinary, non binary, pronoun, misgender, accent, nationality, faith, favouritism, favoritism, singled out, left out, excluded, treated equally, equal treatment, equal pay, veteran, older, younger, count against, backgrounds",
  },
  {
    names: "diversity, inclusion, inclusive, underrepresented, minority, dei",
    cues: "different backgrounds, women, representation",
  },
  {
    names:
      "complaint, complain, grievance, redressal, whistleblowing, whistleblower, report concern, raise concern, speak up, open door, hotline, ombudsman, allegation, complainant",
    cues: "report, escalate, concern, bothering, unhappy, mistreated, accuse, accusation, come forward, blow whistle, raise issue, flag, file against, file case, lodge, problem with, issue with, not comfortable, wrongdoing, go above, go over head, incident, speaking up, speak out",
  },
  {
    incidental: true,
    names: "committee, icc, tribunal",
    cues: "panel, who hears, who decides, board",
  },
  {
    incidental: true,
    names: "appeal",
    cues: "challenge, contest, overturn, second opinion, verdict, ruling, dispute",
  },
  {
    names: "mediation, conciliation, settlement, conflict resolution",
    cues: "settle, informally, make peace, falling out, argument, not get along",
  },
  {
    names: "retaliation, retaliate, reprisal, victimisation, victimization",
    cues: "punished, revenge, payback, backlash, held against, get back at, blowback, repercussion, targeted, blacklisted, penalised, penalized, backfire, treated badly, come back on me",
  },
  {
    names:
      "disciplinary, misconduct, written warning, suspension, penalty, corrective action, infraction, violation, insubordination, insubordinate",
    cues: "punishment, consequence, in trouble, break rules, reprimand, written up, write up, sanction, offence, offense, get caught, disobey, found guilty",
  },
  {
    near: ["disciplinary"],
    names: "fraud, fraudulent, falsify, falsifying, embezzlement, dishonesty, money laundering",
    cues: "cheat, forge, fiddle, fudge, steal",
  },
  { names: "code of conduct, behaviour, behavior, ethics, ethical", cues: "behave" },
  {
    names:
      "dating, fraternisation, fraternization, romantic, romance, personal relationship, intimate relationship, sexual relationship, nepotism",
    cues: "date colleague, date coworker, date someone, girlfriend, boyfriend, relationship, ask out, going out with, seeing someone, crush, in love, feelings for, affair, hook up, romantically, involved with, go out with, attracted, love interest, sleeping with, fling, fancy someone, fallen for, falling for, office romance, on date, for date, more than friends, together with, smitten, couple",
  },
  {
    names: "alcohol, drug, substance, intoxicated, narcotic",
    cues: "drink, drunk, beer, wine, booze, weed, smoke weed, smoke pot, cannabis, marijuana, champagne, prosecco, whisky, whiskey, vodka, rum, gin, tequila, cocktail, liquor, pint, spirits, bubbly, keg, tipsy, hungover, hangover, sober, stoned, get high, edibles, joint, cocaine, ganja, thc, cbd, pub, cold one, nightcap, cider, lager",
  },
  {
    names: "smoking, smoke, vape, vaping, tobacco, cigarette",
    cues: "cig, cigar, nicotine, e cigarette, light up, juul",
  },
  {
    names: "dress, dress code, attire, clothing, clothes, wear, uniform, grooming",
    cues: "jeans, shorts, tattoo, piercing, suit, sneakers, outfit, hair, shirt, sandals, flip flops, hoodie, saree, formal, casual, put on, appearance, hijab, turban, headscarf, kurta, sari, skirt, trousers, pants, leggings, sweatpants, pyjamas, pajamas, tee, blazer, necktie, shoes, slippers, trainers, beard, makeup, jewellery, jewelry, nose ring, dyed, ink, look smart, look professional, wore, worn",
  },
  {
    names: "gift, bribe, bribery, kickback, hospitality, corruption, item of value",
    cues: "hamper, freebie, present from, goodies, sweets from, free tickets, token of appreciation, gift card, favour from, favor from",
  },
  {
    names:
      "conflict of interest, moonlighting, second job, side job, outside employment, outside work, freelance, dual employment",
    cues: "side project, side business, side hustle, side gig, on side, own business, own startup, own company, consult for, consulting on, weekend job, extra job, two jobs, another employer, board seat, gig",
  },
  {
    names: "non compete, noncompete, non solicitation, restrictive covenant",
    cues: "competitor, rival",
  },
  {
    names:
      "confidential, confidentiality, nda, non disclosure, trade secret, proprietary, sensitive information",
    cues: "secret, disclose, leak, under wraps, hush, divulge, reveal, spill beans, outsider, insider, portfolio, unreleased",
  },
  {
    names: "intellectual property, copyright, patent, invention, inventions assignment",
    cues: "who owns, own code, own rights, open source",
  },
  {
    names:
      "privacy, monitored, monitoring, surveillance, personal data, gdpr, subject to search, right to search",
    cues: "private, monitor, spy, watch, snoop, read email, read messages, track, browsing history, search desk, search bag, eavesdrop, keep tabs, big brother, keylogger, cctv, camera, surveil, pry, peek, read dms, read chats, read slack, see messages, see what i, look through, rummage, inspect, searched, frisk, recorded",
  },
  {
    names:
      "personnel record, personnel file, employee record, employee file, personnel folder, employment record",
    cues: "hr file, hr record, hr documents, hr data, on file, data about me, information about me, hold on me",
  },
  {
    near: ["personnel record"],
    names:
      "personal details, emergency contact, telephone number, contact details, change of address, change of name",
    cues: "moved house, moved home, moved flat, moved apartment, new address, new number, new surname, last name, maiden name, home address, phone number",
  },
  {
    names: "social media, twitter, facebook, linkedin, instagram, blog, social account",
    cues: "tweet, post online, tiktok, youtube, reddit, podcast, post about, posting about",
  },
  {
    names: "press enquiry, press inquiry, media enquiry, media inquiry, journalist, spokesperson",
    cues: "reporter, newspaper",
  },
  {
    names:
      "safety, accident, injury, hazard, emergency, first aid, evacuation, fire drill, fire alarm, health and safety",
    cues: "unsafe, hurt, injured, dangerous, slipped, tripped, extinguisher, near miss, ppe",
  },
  {
    names: "violence, weapon, firearm, fighting, assault",
    cues: "gun, knife, fight, pistol, rifle, pepper spray, punch, hit me, shove, threat, brawl, armed",
  },
  {
    names: "political activity, political affiliation, solicitation",
    cues: "politics, campaign, petition",
  },
];
