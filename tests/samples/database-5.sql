PRAGMA user_version = 5;
BEGIN TRANSACTION;
CREATE TABLE chat (
            table_id TEXT NOT NULL REFERENCES tables, number INTEGER NOT NULL, name TEXT, text TEXT NOT NULL,
            PRIMARY KEY (table_id, number));
INSERT INTO "chat" VALUES('2ALPxMeOeI6PxnpMpCstng',1,NULL,'["joined", {"name": "Bo", "earlier": ""}]');
INSERT INTO "chat" VALUES('2ALPxMeOeI6PxnpMpCstng',2,'Bo','Take it, Ada');
CREATE TABLE decks (
            id TEXT PRIMARY KEY, game TEXT NOT NULL, of_visitor INTEGER NOT NULL, revision INTEGER NOT NULL,
            updated REAL NOT NULL, record TEXT NOT NULL);
INSERT INTO "decks" VALUES('zTgLp-EJ8AxiN8GEZzJ5hw','pandemic',0,1,1.79856062464984059337e+09,'vallum-deck: 1
game: pandemic

top paris
top sao-paulo
top lagos
bottom cairo
remove lagos
order paris
order cairo
');
CREATE TABLE deleted (id TEXT PRIMARY KEY, at REAL NOT NULL);
INSERT INTO "deleted" VALUES('2JMdA39xHQMetk-tpSL4KA',1.79856062463789892198e+09);
CREATE TABLE seats (
            table_id TEXT NOT NULL REFERENCES tables, seat TEXT NOT NULL, name TEXT NOT NULL, holder TEXT NOT NULL,
            PRIMARY KEY (table_id, seat));
INSERT INTO "seats" VALUES('G2rQS9vfYEjP0uZzj7_sGw','p1','','host');
INSERT INTO "seats" VALUES('Lh0fxTxusPmgMGiC1DUlug','p1','','host');
INSERT INTO "seats" VALUES('Lh0fxTxusPmgMGiC1DUlug','p2','','host');
INSERT INTO "seats" VALUES('WE5pRvoyAiFK6-BZ8ehAGQ','p1','Zoë','host');
INSERT INTO "seats" VALUES('WE5pRvoyAiFK6-BZ8ehAGQ','p2','','bot:master');
INSERT INTO "seats" VALUES('2ALPxMeOeI6PxnpMpCstng','p1','Ada','host');
INSERT INTO "seats" VALUES('2ALPxMeOeI6PxnpMpCstng','p2','Bo','guest-0a2301ce');
INSERT INTO "seats" VALUES('2JMdA39xHQMetk-tpSL4KA','p1','','host');
INSERT INTO "seats" VALUES('2KDtjrexDu9edIowkttCOw','p1','','host');
INSERT INTO "seats" VALUES('2KDtjrexDu9edIowkttCOw','p2','','host');
CREATE TABLE server (name TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "server" VALUES('secret','7d8465e323fdf7b44f4ef0969b7a7cbd4cd90b98db36e4cea7465b08bd8b3b9d');
INSERT INTO "server" VALUES('door','');
INSERT INTO "server" VALUES('host-salt','D81013481540322103C6529A563D58D0');
CREATE TABLE tables (
            id TEXT PRIMARY KEY, status TEXT NOT NULL, revision INTEGER NOT NULL, updated REAL NOT NULL,
            settings TEXT NOT NULL, summary TEXT NOT NULL, marks TEXT NOT NULL, record TEXT NOT NULL, talk TEXT NOT NULL DEFAULT '{}', edition INTEGER NOT NULL DEFAULT 1, room TEXT, checksum INTEGER, instructions TEXT);
INSERT INTO "tables" VALUES('G2rQS9vfYEjP0uZzj7_sGw','finished',1,1.79819515975875711443e+09,'{"private_hands": false, "take_backs": false}','{"taken_back": false, "imported": true, "game": "rome-must-fall", "turn": 5, "difficulty": "easy", "roles": [], "won": false, "reason": "fallen"}','[6, 8, 9, 10, 11, 12, 13, 14, 15, 20, 22, 24, 31, 32, 33, 34, 35, 36, 37, 50, 51, 52, 53, 54, 55, 56, 57, 58, 62, 72, 73, 74, 75, 76, 77, 78, 79, 80, 82, 87, 95, 96, 97, 98, 99, 100, 101, 106]','vallum-record: 1
game: rome-must-fall
rules: 1
difficulty: easy
sheet: {"version": 1, "name": "A short sheet", "trackers": [{"id": "vandals", "timeline": [0, 0, 2, 1, 0, 0, 2, 2, 2, 0, 0, 0], "path": [{"name": "Sicilia", "icon": "red-cube", "lat": 37.07, "lon": 15.29}, {"name": "Aegyptus", "icon": "fire", "lat": 31.2, "lon": 29.92}]}, {"id": "franks", "timeline": [0, 0, 0, 0, 1, 0, 1, 2, 2, 2, 2, 2], "path": [{"name": "Cambrai", "icon": null, "lat": 50.18, "lon": 3.24}, {"name": "Treveri", "icon": "roman-offensive", "lat": 49.76, "lon": 6.64}]}, {"id": "war-at-sea", "timeline": [0, 0, 0, 2, 0, 1, 2, 1, 2, 2, 1, 2], "raids": ["red-die", "red-die"]}, {"id": "ostrogoths", "timeline": [1, 0, 1, 0, 1, 0, 0, 1, 1, 0, 0, 2], "path": [{"name": "Ravenna", "icon": "fire", "lat": 44.42, "lon": 12.2}, {"name": "Pannonia", "icon": null, "lat": 46.71, "lon": 17.24}]}, {"id": "huns", "timeline": [1, 0, 2, 0, 0, 1, 2, 2, 0, 0, 0, 2], "raids": ["ostrogoths+1", "red-die"]}, {"id": "visigoths", "timeline": [1, 1, 0, 0, 1, 0, 0, 0, 0, 0, 2, 1], "path": [{"name": "Roma", "icon": "rome", "lat": 41.89, "lon": 12.49}, {"name": "Narbo", "icon": "salt-mines", "lat": 43.18, "lon": 3.0}]}]}
seed: 1267650600228229401496703205376

roll white 1
roll white 3
roll white 3
roll white 2
roll white 2
roll white 3
reroll white 3
roll white 2
raise white 2
assign ostrogoths 1
assign war-at-sea 3
assign visigoths 3
assign franks 3
assign huns 2
assign vandals 2
end
roll black 1
roll black 1
roll black 1
roll black 2
hold
roll black 1
yield
roll black 3
hold
roll white 3
roll white 5
roll white 3
roll white 5
roll white 4
roll white 2
assign huns 3
assign war-at-sea 2
assign franks 3
assign ostrogoths 4
assign visigoths 5
assign vandals 5
end
roll black 2
roll black 2
roll black 1
roll black 2
roll black 1
roll black 3
roll white 3
roll white 2
roll white 6
roll white 5
roll white 5
roll white 6
raise white 3
glory cube
assign huns 4
assign vandals 6
assign visigoths 5
assign ostrogoths 6
assign franks 5
assign war-at-sea 2
end
roll black 2
roll black 2
roll black 3
hold
roll black 1
roll black 3
roll black 1
roll white 2
roll white 6
roll white 1
roll white 1
roll white 1
roll red 3
raise red 3
glory cube
assign franks 6
assign vandals 2
assign visigoths 4
assign ostrogoths 1
assign huns 1
assign war-at-sea 1
end
roll black 3
yield
roll black 2
roll black 3
roll black 2
roll black 1
hold
roll black 1
roll white 4
roll white 4
roll white 2
roll white 3
roll red 3
roll red 3
assign franks 3
assign ostrogoths 2
assign visigoths 4
assign huns 3
assign war-at-sea 3
assign vandals 4
end
roll black 1
roll black 1
roll black 1
roll black 1
hold
roll black 3
roll black 3
','{}',1,NULL,108936473,NULL);
INSERT INTO "tables" VALUES('Lh0fxTxusPmgMGiC1DUlug','abandoned',2,1.79819515978847527509e+09,'{"private_hands": false, "take_backs": false}','{"taken_back": false, "imported": false, "game": "fall-of-rome", "turn": 0, "difficulty": "introductory", "roles": ["vestalis", "praefectus-classis"], "won": null, "reason": null}','[]','vallum-record: 1
game: fall-of-rome
rules: 1
players: 2
roles: vestalis, praefectus-classis
difficulty: introductory
seed: 1

invade chersonesus/blue
invade carnuntum/green
invade philippopolis/white
invade tyras/white
invade gesoriacum/orange
invade mogontiacum/black
invade philippopolis/green
invade mogontiacum/orange
invade carnuntum/blue
deal nova-carthago/white
deal patrae/white
deal narona/white
deal corduba/black
deal philippopolis/green
deal chersonesus/blue
deal corduba/white
deal lugdunum/green
','{}',1,NULL,2229065525,NULL);
INSERT INTO "tables" VALUES('WE5pRvoyAiFK6-BZ8ehAGQ','playing',3,1.79819515979862952232e+09,'{"private_hands": true, "take_backs": true}','{"taken_back": false, "imported": false, "game": "pandemic", "turn": 1, "difficulty": "introductory", "roles": ["scientist", "operations-expert"], "won": null, "reason": null}','[17]','vallum-record: 1
game: pandemic
rules: 1
players: 2
roles: scientist, operations-expert
difficulty: introductory
seed: 1

infect tehran
infect lima
infect moscow
infect tokyo
infect buenos-aires
infect ho-chi-minh-city
infect cairo
infect osaka
infect miami
deal baghdad
deal ho-chi-minh-city
deal bangkok
deal sao-paulo
deal one-quiet-night
deal manila
deal tokyo
deal algiers
drive miami
','{"always": ["p1 card"], "turn": 1, "refused": [], "granted": [], "asking": {"asker": "p2", "seat": "p1", "kind": "pawn", "key": "ask.pawn", "things": ["cairo"]}, "passed": false, "lent": false, "speaker": "p2", "intent": [["deed.pandemic.collecting", {"things": ["black"]}]], "shallow": false}',1,NULL,2604086860,NULL);
INSERT INTO "tables" VALUES('2ALPxMeOeI6PxnpMpCstng','playing',3,1.79827621268683505062e+09,'{"private_hands": true, "take_backs": false}','{"taken_back": false, "imported": false, "bots": 0, "online": true, "lobby": false, "game": "pandemic", "turn": 1, "difficulty": null, "roles": ["medic", "dispatcher"], "won": null, "reason": null}','[0]','vallum-record: 1
game: pandemic
rules: 1
position: {"game": "pandemic", "version": 1, "step": "actions", "seats": [{"role": "medic", "city": "kolkata", "hand": ["algiers", "baghdad", "cairo", "chennai"], "stored": null}, {"role": "dispatcher", "city": "delhi", "hand": ["delhi"], "stored": null}], "turn": 1, "active": "p1", "actions": 4, "power_used": false, "cubes": {}, "stations": ["kolkata"], "cured": ["blue", "yellow", "red"], "eradicated": ["blue", "yellow", "red"], "outbreaks": 0, "epidemics": 0, "quiet_night": false, "discard": [], "unseen": [], "piles": [], "infection_deck": [["atlanta", "chicago", "essen", "london", "madrid", "milan", "montreal", "new-york", "paris", "st-petersburg", "san-francisco", "washington", "bogota", "buenos-aires", "johannesburg", "khartoum", "kinshasa", "lagos", "lima", "los-angeles", "mexico-city", "miami", "santiago", "sao-paulo", "algiers", "baghdad", "cairo", "chennai", "delhi", "istanbul", "karachi", "kolkata", "moscow", "mumbai", "riyadh", "tehran", "bangkok", "beijing", "ho-chi-minh-city", "hong-kong", "jakarta", "manila", "osaka", "seoul", "shanghai", "sydney", "taipei", "tokyo"]], "infection_discard": [], "infection_removed": []}
seed: 1

drive delhi
','{"always": [], "turn": 0, "refused": [], "granted": [], "asking": null, "passed": false, "lent": false, "speaker": null, "intent": [], "shallow": false}',13,'{"people": {"host": "Ada", "guest-0a2301ce": "Bo"}, "patience": 60, "pace": 0.0, "by_invitation": false, "lobby": false, "roles": {}, "pauses": {"p2": "none"}, "shown": ["p2"], "goal": {"turn": 1, "text": "Cure black", "invites": false}, "holding": [], "passed": [], "held_since": 0, "overruled": false, "proposal": {"number": 12, "kind": "moves", "asker": "host", "waiting": [{"asker": "p1", "seat": "p2", "kind": "card", "key": "ask.take", "things": ["delhi"]}], "moves": ["take delhi p2"]}, "suggestions": {}}',630744386,NULL);
INSERT INTO "tables" VALUES('2JMdA39xHQMetk-tpSL4KA','abandoned',2,1.79856062462946963316e+09,'{"private_hands": false, "take_backs": false, "companion": false}','{"taken_back": false, "imported": false, "bots": 0, "game": "rome-must-fall", "turn": 1, "difficulty": "normal", "roles": [], "won": null, "reason": null}','[]','vallum-record: 1
game: rome-must-fall
rules: 1
difficulty: normal
seed: 4

roll white 3
roll white 4
roll white 2
roll white 2
roll white 2
roll white 1
','{"always": [], "turn": 0, "refused": [], "granted": [], "asking": null, "passed": false, "lent": false, "speaker": null, "intent": [], "shallow": false}',2,NULL,1071518448,NULL);
INSERT INTO "tables" VALUES('2KDtjrexDu9edIowkttCOw','playing',6,1.79856293923825788496e+09,'{"private_hands": false, "take_backs": false, "companion": true}','{"taken_back": false, "imported": false, "bots": 0, "game": "pandemic", "turn": 0, "difficulty": "introductory", "roles": ["medic", "scientist"], "won": null, "reason": null, "companion": true}','[0]','vallum-record: 1
game: pandemic
rules: 1
players: 2
roles: medic, scientist
difficulty: introductory
seed: 131330318514189

infect lagos
','{"always": [], "turn": 0, "refused": [], "granted": [], "asking": null, "passed": false, "lent": false, "speaker": null, "intent": [], "shallow": false}',6,NULL,3119692433,'[{"kind": "cubes", "subject": {"city": "paris", "colour": "blue"}, "count": -3, "path": null, "ticked": false}, {"kind": "cubes", "subject": {"city": "lagos", "colour": "yellow"}, "count": 3, "path": null, "ticked": true}]');
CREATE INDEX tables_by_recency ON tables (status = 'playing', updated);
CREATE INDEX results ON tables (summary, status) WHERE status = 'finished';
CREATE INDEX online_tables ON tables (status) WHERE room IS NOT NULL;
COMMIT;
