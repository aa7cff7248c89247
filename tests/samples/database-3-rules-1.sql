PRAGMA user_version = 3;
BEGIN TRANSACTION;
CREATE TABLE chat (
            table_id TEXT NOT NULL REFERENCES tables, number INTEGER NOT NULL, name TEXT, text TEXT NOT NULL,
            PRIMARY KEY (table_id, number));
CREATE TABLE seats (
            table_id TEXT NOT NULL REFERENCES tables, seat TEXT NOT NULL, name TEXT NOT NULL, holder TEXT NOT NULL,
            PRIMARY KEY (table_id, seat));
INSERT INTO "seats" VALUES('8f8wo4x3oS6dPSyPYgadpA','p1','','host');
INSERT INTO "seats" VALUES('8f8wo4x3oS6dPSyPYgadpA','p2','','host');
INSERT INTO "seats" VALUES('pGMCOEF4ZQIXIo43_Zvuvg','p1','','host');
INSERT INTO "seats" VALUES('pGMCOEF4ZQIXIo43_Zvuvg','p2','','host');
CREATE TABLE server (name TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "server" VALUES('secret','2fcc7b287679d994501b87e9e203996ad7e5e827a81805e6c3755c9b3813d3f4');
CREATE TABLE tables (
            id TEXT PRIMARY KEY, status TEXT NOT NULL, revision INTEGER NOT NULL, updated REAL NOT NULL,
            settings TEXT NOT NULL, summary TEXT NOT NULL, marks TEXT NOT NULL, record TEXT NOT NULL, talk TEXT NOT NULL DEFAULT '{}', edition INTEGER NOT NULL DEFAULT 1, room TEXT);
INSERT INTO "tables" VALUES('8f8wo4x3oS6dPSyPYgadpA','playing',30,1.79856009450205826761e+09,'{"private_hands": false, "take_backs": true, "companion": false}','{"taken_back": false, "imported": false, "bots": 0, "game": "fall-of-rome", "turn": 7, "difficulty": "standard", "roles": ["magister-militum", "regina-foederata"], "won": null, "reason": null}','[17, 18, 19, 20, 21, 24, 29, 30, 31, 36, 37, 38, 42, 43, 45, 47, 49, 50, 53, 55, 58, 63, 64, 66]','vallum-record: 1
game: fall-of-rome
rules: 1
players: 2
roles: magister-militum, regina-foederata
difficulty: standard
caput-mundi: yes
seed: 160

invade mogontiacum/orange
invade mogontiacum/black
invade philippopolis/green
invade carnuntum/blue
invade chersonesus/blue
invade gesoriacum/orange
invade philippopolis/white
invade carnuntum/green
invade tyras/white
deal aquileia/blue
deal mors-tua-vita-mea
deal mogontiacum/orange
deal caesaraugusta/black
deal narbo/orange
deal hic-manebimus-optime
deal narona/white
deal lutetia/green
place caesaraugusta
place narbo
sail burdigala 1
sail tyras 1
end
draw lugdunum/green
draw roma/blue
play mors-tua-vita-mea corrupt
remove chersonesus blue
done
invade brundisium/green
invade mediolanum/green
march corduba 1
march tingi 0
end
draw corduba/white
draw sinope/blue
invade athenae/black
invade narbo/white
sail sinope 1 white
march constantinopolis 0
end
draw revolt
draw si-vis-pacem-para-bellum
bottom carthago/black
play si-vis-pacem-para-bellum iuvavum
continue
invade roma/white
continue
invade tyras/white
sail narbo 0
pay corduba/white
sail genua 1
end
draw patrae/green
draw constantinopolis/blue
continue
invade mediolanum/green
play hic-manebimus-optime corrupt
reinforce iuvavum 3
invade chersonesus/blue
end
draw aquileia/white
draw burdigala/orange
invade carnuntum/green
invade brundisium/green
sail tingi 1
sail constantinopolis 0
pay constantinopolis/blue
end
draw lutetia/orange
draw mediolanum/green
invade carthago/black
invade roma/black
','{"always": [], "turn": 0, "refused": [], "granted": [], "asking": null, "passed": false, "lent": false, "speaker": null, "intent": [], "shallow": false}',30,NULL);
INSERT INTO "tables" VALUES('pGMCOEF4ZQIXIo43_Zvuvg','finished',40,1.79856009595170736317e+09,'{"private_hands": false, "take_backs": true, "companion": false}','{"taken_back": false, "imported": false, "bots": 0, "game": "fall-of-rome", "turn": 9, "difficulty": "standard", "roles": ["magister-militum", "regina-foederata"], "won": false, "reason": "roma"}','[17, 18, 19, 20, 21, 24, 29, 30, 31, 36, 37, 38, 42, 43, 45, 47, 49, 50, 53, 55, 58, 63, 64, 66, 71, 72, 73, 80, 81, 82, 88, 89, 91]','vallum-record: 1
game: fall-of-rome
rules: 1
players: 2
roles: magister-militum, regina-foederata
difficulty: standard
caput-mundi: yes
seed: 160

invade mogontiacum/orange
invade mogontiacum/black
invade philippopolis/green
invade carnuntum/blue
invade chersonesus/blue
invade gesoriacum/orange
invade philippopolis/white
invade carnuntum/green
invade tyras/white
deal aquileia/blue
deal mors-tua-vita-mea
deal mogontiacum/orange
deal caesaraugusta/black
deal narbo/orange
deal hic-manebimus-optime
deal narona/white
deal lutetia/green
place caesaraugusta
place narbo
sail burdigala 1
sail tyras 1
end
draw lugdunum/green
draw roma/blue
play mors-tua-vita-mea corrupt
remove chersonesus blue
done
invade brundisium/green
invade mediolanum/green
march corduba 1
march tingi 0
end
draw corduba/white
draw sinope/blue
invade athenae/black
invade narbo/white
sail sinope 1 white
march constantinopolis 0
end
draw revolt
draw si-vis-pacem-para-bellum
bottom carthago/black
play si-vis-pacem-para-bellum iuvavum
continue
invade roma/white
continue
invade tyras/white
sail narbo 0
pay corduba/white
sail genua 1
end
draw patrae/green
draw constantinopolis/blue
continue
invade mediolanum/green
play hic-manebimus-optime corrupt
reinforce iuvavum 3
invade chersonesus/blue
end
draw aquileia/white
draw burdigala/orange
invade carnuntum/green
invade brundisium/green
sail tingi 1
sail constantinopolis 0
pay constantinopolis/blue
end
draw lutetia/orange
draw mediolanum/green
invade carthago/black
invade roma/black
sail athenae 0
sail gesoriacum 0
end
draw cesarea/black
draw revolt
bottom iuvavum/green
invade chersonesus/blue
invade tyras/white
invade carnuntum/green
march philippopolis 0
march narona 0
end
draw burdigala/black
draw athenae/black
invade brundisium/green
invade iuvavum/green
invade roma/black
sail syracusae 0 orange orange
sail brundisium 0 black orange orange
pay lugdunum/green
end
draw genua/white
draw narbo/white
invade mediolanum/green
invade carthago/black
','{"always": [], "turn": 0, "refused": [], "granted": [], "asking": null, "passed": false, "lent": false, "speaker": null, "intent": [], "shallow": false}',40,NULL);
CREATE INDEX tables_by_recency ON tables (status = 'playing', updated);
CREATE INDEX online_tables ON tables (status) WHERE room IS NOT NULL;
CREATE INDEX results ON tables (summary, status) WHERE status = 'finished';
COMMIT;
