BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('1');
CREATE TABLE codes (
	code VARCHAR(16) NOT NULL, 
	room VARCHAR(32) NOT NULL, 
	PRIMARY KEY (code), 
	UNIQUE (room)
);
INSERT INTO "codes" VALUES('626441','QIu7WbD2RGNEinLz9enycA');
CREATE TABLE events (
	room VARCHAR(32) NOT NULL, 
	version INTEGER NOT NULL, 
	at DOUBLE NOT NULL, 
	body TEXT NOT NULL, 
	PRIMARY KEY (room, version)
);
INSERT INTO "events" VALUES('YEI9tKWZ1vg4vQdHhrUnxg',1,1.79819014850316762923e+09,'{"at":1798190148.5031676,"type":"created","seats":[{"name":"Begoña","level":null,"key":"bc0ddf2ca45dd0506de41c97220497ef379a47967962d918b29af6e22a1f5d9c","stand_in":false},{"name":"","level":null,"key":null,"stand_in":false}],"host":"bc0ddf2ca45dd0506de41c97220497ef379a47967962d918b29af6e22a1f5d9c","salt":"JsW7Pj0VUdeGbMhVD1jondh_MIGpKKRofQXeqjKwhC8","code":"720357","options":{"open_hands":false,"simple":false},"rules":{"claim":"formed","lock":"pieces","four_colours":true,"goals":1},"deck":[{"id":"rocket","frame":"red","figure":["y3","b3","r3"],"name":{"es":"Cohete","en":"Rocket"}},{"id":"pencil","frame":"red","figure":["r3","y3","k2"],"name":{"es":"Lápiz","en":"Pencil"}},{"id":"bee","frame":"yellow","figure":["y3","k3","y2"],"name":{"es":"Abeja","en":"Bee"}},{"id":"house","frame":"green","figure":["g3","b2","r2"],"name":{"es":"Casa","en":"House"}},{"id":"frog","frame":"blue","figure":["b3","g3","g2"],"name":{"es":"Rana","en":"Frog"}},{"id":"fish","frame":"blue","figure":["g3","r1","b1"],"name":{"es":"Pez","en":"Fish"}},{"id":"whale","frame":"blue","figure":["b2","k2","b1"],"name":{"es":"Ballena","en":"Whale"}},{"id":"taxi","frame":"black","figure":["k3","y3","g3"],"name":"Taxi"},{"id":"boat","frame":"black","figure":["b2","k1","r1"],"name":{"es":"Barco","en":"Boat"}}],"order":["taxi","bee","frog","boat","house","fish","rocket","pencil","whale"],"first":0}');
INSERT INTO "events" VALUES('YEI9tKWZ1vg4vQdHhrUnxg',2,1.79819014851382422449e+09,'{"at":1798190148.5138242,"type":"seated","seat":1,"taker":{"name":"Luis","level":null,"key":"8bc0ee41988439fbc7e6de822f0dbff6a875768c84fc149d56e2c556ab02642f","stand_in":false}}');
INSERT INTO "events" VALUES('YEI9tKWZ1vg4vQdHhrUnxg',3,1.79819014852344155313e+09,'{"at":1798190148.5234416,"type":"moved","move":"r3-t"}');
INSERT INTO "events" VALUES('YEI9tKWZ1vg4vQdHhrUnxg',4,1.7981901485550944805e+09,'{"at":1798190148.5550945,"type":"take_back_asked","seat":0,"turns":0,"agreed":["bc0ddf2ca45dd0506de41c97220497ef379a47967962d918b29af6e22a1f5d9c"]}');
INSERT INTO "events" VALUES('YEI9tKWZ1vg4vQdHhrUnxg',5,1798190148.56072,'{"at":1798190148.56072,"type":"take_back_refused"}');
INSERT INTO "events" VALUES('YEI9tKWZ1vg4vQdHhrUnxg',6,1.79819014856761837011e+09,'{"at":1798190148.5676184,"type":"take_back_asked","seat":0,"turns":0,"agreed":["bc0ddf2ca45dd0506de41c97220497ef379a47967962d918b29af6e22a1f5d9c"]}');
INSERT INTO "events" VALUES('YEI9tKWZ1vg4vQdHhrUnxg',7,1.7981901485716712475e+09,'{"at":1798190148.5716712,"type":"took_back","turns":0}');
INSERT INTO "events" VALUES('YEI9tKWZ1vg4vQdHhrUnxg',8,1.7981901485760648251e+09,'{"at":1798190148.5760648,"type":"stand_in","seats":[1],"playing":true}');
INSERT INTO "events" VALUES('YEI9tKWZ1vg4vQdHhrUnxg',9,1.79819014857987952236e+09,'{"at":1798190148.5798795,"type":"stand_in","seats":[1],"playing":false}');
INSERT INTO "events" VALUES('YEI9tKWZ1vg4vQdHhrUnxg',10,1.79819014858670377728e+09,'{"at":1798190148.5867038,"type":"moved","move":"y3-k3"}');
INSERT INTO "events" VALUES('YEI9tKWZ1vg4vQdHhrUnxg',11,1.79819014859260487559e+09,'{"at":1798190148.5926049,"type":"moved","move":"x:boat"}');
INSERT INTO "events" VALUES('YEI9tKWZ1vg4vQdHhrUnxg',12,1.79819014859719347948e+09,'{"at":1798190148.5971935,"type":"transfer_offered","seat":0,"secret_key":"cca3138d34ff05dc49af9625eaef63cf5cd5a554872a66f47e55baa73e91fd97"}');
INSERT INTO "events" VALUES('YEI9tKWZ1vg4vQdHhrUnxg',13,1.79819014860236287122e+09,'{"at":1798190148.6023629,"type":"transferred","seat":0,"key":"75233093b6118005a270472cc81cc25c758880e82643a1f976497b7c5d15450a"}');
INSERT INTO "events" VALUES('YEI9tKWZ1vg4vQdHhrUnxg',14,1.79819014860846710206e+09,'{"at":1798190148.608467,"type":"moved","move":"g3-y3:taxi"}');
INSERT INTO "events" VALUES('2iL6p83oKJ0q0zOTuKstRA',1,1.79819014861402845387e+09,'{"at":1798190148.6140285,"type":"created","seats":[{"name":"Begoña","level":null,"key":"75233093b6118005a270472cc81cc25c758880e82643a1f976497b7c5d15450a","stand_in":false},{"name":"Luis","level":null,"key":"8bc0ee41988439fbc7e6de822f0dbff6a875768c84fc149d56e2c556ab02642f","stand_in":false}],"host":"75233093b6118005a270472cc81cc25c758880e82643a1f976497b7c5d15450a","salt":"flHDBGawfEJrnIAMyj-6IKcP82yANaBnFtT_9_-EXmE","code":null,"options":{"open_hands":false,"simple":false},"rules":{"claim":"formed","lock":"pieces","four_colours":true,"goals":1},"deck":[{"id":"rocket","frame":"red","figure":["y3","b3","r3"],"name":{"es":"Cohete","en":"Rocket"}},{"id":"pencil","frame":"red","figure":["r3","y3","k2"],"name":{"es":"Lápiz","en":"Pencil"}},{"id":"bee","frame":"yellow","figure":["y3","k3","y2"],"name":{"es":"Abeja","en":"Bee"}},{"id":"house","frame":"green","figure":["g3","b2","r2"],"name":{"es":"Casa","en":"House"}},{"id":"frog","frame":"blue","figure":["b3","g3","g2"],"name":{"es":"Rana","en":"Frog"}},{"id":"fish","frame":"blue","figure":["g3","r1","b1"],"name":{"es":"Pez","en":"Fish"}},{"id":"whale","frame":"blue","figure":["b2","k2","b1"],"name":{"es":"Ballena","en":"Whale"}},{"id":"taxi","frame":"black","figure":["k3","y3","g3"],"name":"Taxi"},{"id":"boat","frame":"black","figure":["b2","k1","r1"],"name":{"es":"Barco","en":"Boat"}}],"order":["taxi","bee","frog","boat","house","fish","rocket","pencil","whale"],"first":0}');
INSERT INTO "events" VALUES('YEI9tKWZ1vg4vQdHhrUnxg',15,1798190148.6168,'{"at":1798190148.6168,"type":"rematched","room":"2iL6p83oKJ0q0zOTuKstRA"}');
INSERT INTO "events" VALUES('2iL6p83oKJ0q0zOTuKstRA',2,1.79819014862116360667e+09,'{"at":1798190148.6211636,"type":"stopped"}');
INSERT INTO "events" VALUES('QIu7WbD2RGNEinLz9enycA',1,1.79819014862630033495e+09,'{"at":1798190148.6263003,"type":"created","seats":[{"name":"","level":null,"key":"7dfc7017dfb358560718fff20c529227ceb4de93e9640de205d60eb903985915","stand_in":false},{"name":"","level":null,"key":null,"stand_in":false}],"host":"7dfc7017dfb358560718fff20c529227ceb4de93e9640de205d60eb903985915","salt":"bZzorsfFPxEE3TboQ1NGfHaT8h0y8-rLSrjWSKze1J4","code":"626441","options":{"open_hands":true,"simple":false},"rules":{"claim":"formed","lock":"pieces","four_colours":true,"goals":5},"deck":[{"id":"rocket","frame":"red","figure":["y3","b3","r3"],"name":{"es":"Cohete","en":"Rocket"}},{"id":"pencil","frame":"red","figure":["r3","y3","k2"],"name":{"es":"Lápiz","en":"Pencil"}},{"id":"bee","frame":"yellow","figure":["y3","k3","y2"],"name":{"es":"Abeja","en":"Bee"}},{"id":"house","frame":"green","figure":["g3","b2","r2"],"name":{"es":"Casa","en":"House"}},{"id":"frog","frame":"blue","figure":["b3","g3","g2"],"name":{"es":"Rana","en":"Frog"}},{"id":"fish","frame":"blue","figure":["g3","r1","b1"],"name":{"es":"Pez","en":"Fish"}},{"id":"whale","frame":"blue","figure":["b2","k2","b1"],"name":{"es":"Ballena","en":"Whale"}},{"id":"taxi","frame":"black","figure":["k3","y3","g3"],"name":"Taxi"},{"id":"boat","frame":"black","figure":["b2","k1","r1"],"name":{"es":"Barco","en":"Boat"}}],"order":["taxi","bee","frog","boat","house","fish","rocket","pencil","whale"],"first":0}');
COMMIT;
