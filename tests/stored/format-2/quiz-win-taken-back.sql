BEGIN TRANSACTION;
CREATE TABLE games (
        number INTEGER PRIMARY KEY,  -- the order of play: a Pi's date cannot be trusted
        key TEXT NOT NULL UNIQUE,
        started TEXT NOT NULL,
        game TEXT NOT NULL,
        standing TEXT NOT NULL,
        setup TEXT NOT NULL
    );
INSERT INTO "games" VALUES(1,'0f9af1dc371244d49198c68527fd6b25','2026-12-30 03:39','quiz','{"done":4,"names":{},"bots":[],"summary":{"game":"quiz","scores":{"1":0,"2":0,"3":0},"winner":null},"over":false,"on_table":true,"paused":false,"just_undone":false,"revision":4}','{"game":"quiz","seats":[1,2,3],"seed":1,"settings":{"target":1,"penalty":0,"answer_seconds":10.0,"lockout_seconds":1.0,"buzzers":"on_press","open_seconds":20.0,"questions":"","asked_by":"host","choice_seconds":3.5,"read_aloud":true,"teams":0},"kit":null}');
CREATE TABLE moves (
        game INTEGER NOT NULL REFERENCES games,
        number INTEGER NOT NULL,
        move TEXT NOT NULL,
        PRIMARY KEY (game, number)
    ) WITHOUT ROWID;
INSERT INTO "moves" VALUES(1,0,'{"move":"Judge","seat":2,"right":false,"race":{"answers":[{"seat":2,"time_ns":8640000001,"doubt_ns":100000}],"lost_ns":null,"unheard":[]}}');
INSERT INTO "moves" VALUES(1,1,'{"move":"Adjust","seat":1,"points":1}');
INSERT INTO "moves" VALUES(1,2,'{"move":"Adjust","seat":1,"points":-1}');
INSERT INTO "moves" VALUES(1,3,'{"move":"Judge","seat":2,"right":false,"race":{"answers":[{"seat":2,"time_ns":11780000001,"doubt_ns":100000}],"lost_ns":null,"unheard":[]}}');
COMMIT;
PRAGMA user_version = 2;
