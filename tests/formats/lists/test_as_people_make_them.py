"""Lists as teachers, constructors and programs make them, and the reading that each should get.

The lists and their readings are model-written. A reading is `word=clue|word`, or `word#score`.
"""

# ruff: noqa: E501 (a case to a line)

import pytest

from wordlace import InputError, Source, read_words
from wordlace.formats.list_rules import ListLayout
from wordlace.formats.pupils import read_pupils
from wordlace.formats.word_lists import read_list

pytestmark = pytest.mark.filterwarnings("ignore")

PLAIN = [
    "Unit 5\nArea 51\nCatch 22\nApollo",
    "Week 1\nDay 2\nChapter 11\nnoon\nmidnight",
    "Words\nletters\nsounds",
    "Challenge words\nbonus round\nextra time",
    "APOLLO 11\nAREA 51\nCATCH 22",
    "7 Up\n8 Mile",
    "o gato\no livro\no carro",
    "Spelling bee\nscience fair\nsports day",
    "Page 3\nCover\nSpine",
    "mother-in-law\nmerry-go-round\njack-o'-lantern",
    "well-known fact\nold-fashioned hat\nX-ray",
    "Dr. Seuss\nJ. K. Rowling\nE. B. White\nC. S. Lewis",
    "A. A. Milne\nB. B. King\nRoald Dahl\nBeatrix Potter\nEric Carle",
    "el mercado\nla tienda\npequeño/a\nlos zapatos",
    "der Hund\ndie Katze\ndas Pferd",
    "to run\nto swim\nto be able to",
    "A stitch in time saves nine\nBetter late than never\nLook before you leap",
    "¿Cómo estás?\n¡Hola!\nBuenos días",
    "Who?\nWhat?\nWhere?",
    "C#\nC++\nPython\nGo",
    "10:30\n11:45\nnoon",
    "#blessed\n#tbt\n#nofilter",
]

READ = [
    ("f.txt", "Spelling List 12\n\nknight\nknee\nwrist", "knight|knee|wrist"),
    ("f.txt", "Week 4 Spellings\n\nknight\nknee\nwrist", "knight|knee|wrist"),
    ("f.txt", "Unit 2: Weather\n\nfog\nhail\nsleet", "fog|hail|sleet"),
    ("f.txt", "Week 1\ncat\nhat\n\nWeek 2\nship\nshop", "cat|hat|ship|shop"),
    ("f.txt", "Autumn\n======\nleaf\nacorn", "leaf|acorn"),
    ("f.txt", "Name ________  Date ________\n\n1. fog\n2. hail", "fog|hail"),
    ("f.txt", "Grade 3\nMrs. Okafor\n\n1) fog\n2) hail\n3) sleet", "fog|hail|sleet"),
    ("f.txt", "1. fog\n2. hail\n3. sleet\n\nBonus\n4. monsoon", "fog|hail|sleet|monsoon"),
    ("f.txt", "1. fog     4. snow\n2. hail    5. heat wave\n3. sleet", "fog|snow|hail|heat wave|sleet"),
    ("f.txt", "1. fog, 2. hail, 3. sleet", "fog|hail|sleet"),
    ("f.txt", "1. fog - mist  3. ice - frost\n2. sun - star  4. sea - ocean", "fog=mist|ice=frost|sun=star|sea=ocean"),
    ("f.txt", "1.fog\n2.hail\n3.sleet", "fog|hail|sleet"),
    ("f.txt", "-fog\n-hail\n-sleet", "fog|hail|sleet"),
    ("f.txt", "fog, hail, sleet,\nsnow, heat wave, rain,\nwind", "fog|hail|sleet|snow|heat wave|rain|wind"),
    ("f.txt", "fog; hail; sleet; snow", "fog|hail|sleet|snow"),
    ("f.txt", "fog • hail • sleet", "fog|hail|sleet"),
    ("f.txt", "Word bank: fog, hail, sleet", "fog|hail|sleet"),
    ("f.txt", "The Lion King, Beauty and the Beast, Up", "The Lion King|Beauty and the Beast|Up"),
    ("f.txt", "“Paris, Texas”, “Rome”, “Oslo”", "Paris, Texas|Rome|Oslo"),
    ("f.txt", "'fog', 'hail', 'sleet'", "fog|hail|sleet"),
    ("f.txt", "苹果，香蕉，西瓜", "苹果|香蕉|西瓜"),
    ("f.txt", "قطة، كلب، أسد", "قطة|كلب|أسد"),
    ("f.txt", "fog - a low cloud; it hides things\nhail - ice, in balls", "fog=a low cloud; it hides things|hail=ice, in balls"),
    ("f.txt", "fog: a cloud - a low one\nhail: balls of ice", "fog=a cloud - a low one|hail=balls of ice"),
    ("f.txt", "fog – low cloud\nhail: falling ice\nsleet = wet snow", "fog=low cloud|hail=falling ice|sleet=wet snow"),
    ("f.txt", "x-ray - a picture of bones\nT-shirt - a top", "x-ray=a picture of bones|T-shirt=a top"),
    ("f.txt", "fog- low cloud\nhail- falling ice", "fog=low cloud|hail=falling ice"),
    ("f.txt", "chien → dog\nchat → cat", "chien=dog|chat=cat"),
    ("f.txt", "noon - 12:00\nmidnight - 24:00", "noon=12:00|midnight=24:00"),
    ("f.txt", "brisk (adj.) - quick\nebb (v.) - to flow back", "brisk (adj.)=quick|ebb (v.)=to flow back"),
    ("f.txt", "Weather\n\nfog - low cloud\nhail - falling ice", "fog=low cloud|hail=falling ice"),
    ("f.txt", "Lesson 3\nfog - low cloud\nhail - falling ice", "fog=low cloud|hail=falling ice"),
    ("f.txt", "Word - Definition\nfog - low cloud\nhail - ice", "fog=low cloud|hail=ice"),
    ("f.txt", "fog, a cloud on the ground\nhail, balls of ice, often in summer", "fog=a cloud on the ground|hail=balls of ice, often in summer"),
    ("f.txt", "fog      a cloud on the ground\nhail     small balls of ice", "fog=a cloud on the ground|hail=small balls of ice"),
    ("f.txt", "Here are your words:\n\n1. **Fog** – Low cloud.\n2. **Hail** – Falling ice.", "Fog=Low cloud.|Hail=Falling ice."),
    ("f.txt", "Clue: Low cloud\nAnswer: FOG\n\nClue: Falling ice\nAnswer: HAIL", "FOG=Low cloud|HAIL=Falling ice"),
    ("f.md", "## Weather\n\n| # | Term | Meaning |\n|:-|:-|:-|\n| 1 | fog | low cloud |\n| 2 | hail | ice |", "fog=low cloud|hail=ice"),
    ("f.txt", "la niebla\tfog\nel granizo\thail\n", "la niebla=fog|el granizo=hail"),
    ("f.txt", "la niebla,fog;el granizo,hail;la nieve,snow;", "la niebla=fog|el granizo=hail|la nieve=snow"),
    ("f.txt", "#separator:tab\n#html:true\n#tags column:3\nNebel\tfog<br>mist\tA1\nHagel\thail\tA2", "Nebel=fog mist|Hagel=hail"),
    ("f.csv", "Timestamp,Email Address,Your word,Your clue\n1/9/2026 9:01,a@x.org,fog,Low cloud\n1/9/2026 9:02,b@x.org,hail,Ice", "fog=Low cloud|hail=Ice"),
    ("f.csv", "Word,Part of Speech,Definition,Example Sentence\nfog,noun,low cloud,The fog lifted.\nebb,verb,flow back,Tides ebb.", "fog=low cloud|ebb=flow back"),
    ("f.csv", "Question,Answer\nWhat is low cloud?,fog\nWhat is falling ice?,hail", "fog=What is low cloud?|hail=What is falling ice?"),
    ("f.csv", ",,\n,Word,Clue\n,fog,Low cloud\n,hail,Ice\n,,", "fog=Low cloud|hail=Ice"),
    ("f.csv", ",word,clue\n0,fog,Low cloud\n1,hail,Ice", "fog=Low cloud|hail=Ice"),
    ("f.csv", "Word,Clue,Word,Clue\nfog,Low cloud,sun,A star\nhail,Ice,,", "fog=Low cloud|hail=Ice|sun=A star"),
    ("f.csv", "Wort;Bedeutung\nNebel;Wolke, ganz unten\nHagel;Eis", "Nebel=Wolke, ganz unten|Hagel=Eis"),
    ("f.csv", "Country,Capital\nPeru,Lima\nCuba,Havana", "Peru=Lima|Cuba=Havana"),
    ("f.csv", "List 1,List 2,List 3\nfog,sun,sea\nhail,,", "fog|hail|sun|sea"),
    ("f.csv", "Spelling words\nfog\nhail", "fog|hail"),
    ("f.csv", "fog - low cloud\nhail - falling ice", "fog=low cloud|hail=falling ice"),
    ("f.csv", "fog,niebla,,\nhail,granizo,,check\nsun,sol,,", "fog=niebla|hail=granizo|sun=sol"),
    ("f.txt", "1.\tfog\tPea ____\n2.\thail\tIce", "fog=Pea ____|hail=Ice"),
    ("f.txt", "fog; word; hail\nsun; answer; question", "fog|word|hail|sun|answer|question"),
    ("f.txt", "Word,Part of speech,Definition\nfog,noun,low cloud", "fog=low cloud"),
    ("f.txt", "uno - 1\ndos - 2\ntres - 3", "uno=1|dos=2|tres=3"),
    ("f.txt", "fog ____\nname ____\nhail ____", "fog|name|hail"),
    ("f.txt", "Fog\n\nHail\n\nSun\nMoon", "Fog|Hail|Sun|Moon"),
    ("f.csv", "1,fog\n2,hail\n3,sleet", "fog|hail|sleet"),
    ("f.csv", "fog,Low cloud\nhail,\nsleet,Wet snow", "fog=Low cloud|hail|sleet=Wet snow"),
    ("f.dict", "AAA;50\nAAHED;35\nR2D2;60", "AAA#50|AAHED#35|R2D2#60"),
    ("f.dict", "# my list\nice cream;60;lively\nesne;10;crosswordese; avoid", "ice cream#60|esne#10"),
    ("f.txt", "AAA; 50\nAAHED; 35", "AAA#50|AAHED#35"),
    ("f.csv", "word,count\nthe,23135851162\nof,13151942776", "the#23135851162|of#13151942776"),
    ("f.txt", "you 28787591\ni 27086011\nthe 22761659", "you#28787591|i#27086011|the#22761659"),
]  # fmt: skip

ASKED = [
    ("f.txt", "1. fog\n   low cloud\n2. hail\n   balls of ice", "fog=low cloud|hail=balls of ice"),
    ("f.txt", "Word List\nfog, hail, sleet", "fog|hail|sleet"),
    ("f.txt", "Unit 5\nArea 51\n\nApollo\nGemini", "Unit 5|Area 51|Apollo|Gemini"),
    ("f.txt", "Spelling: fog, hail, sleet\nChallenge: monsoon", "fog|hail|sleet|monsoon"),
    ("f.txt", "Animals\n\nLion\nTiger\nBear", "Lion|Tiger|Bear"),
    ("f.txt", "Famous last words\n\nBreak a leg\nCold feet", "Famous last words|Break a leg|Cold feet"),
    ("f.txt", "Paris\ncrepe\nbrie\n\nRome\npasta\npizza", "Paris|crepe|brie|Rome|pasta|pizza"),
    ("f.txt", "fog\nhail\nsleet\n\nPlease practise these every night.", "fog|hail|sleet"),
    ("f.txt", "Star Wars: A New Hope\nJaws\nAlien", "Star Wars: A New Hope|Jaws|Alien"),
    ("f.txt", "Austin, Texas\nSalem, Oregon", "Austin, Texas|Salem, Oregon"),
    ("f.txt", "big: large, huge, vast, giant\nsmall: tiny, wee, little, mini", "big=large, huge, vast, giant|small=tiny, wee, little, mini"),
    ("f.txt", "lion,big cat,Africa\nowl,night bird,Europe", "lion=big cat|owl=night bird"),
    ("f.txt", "Low cloud on the ground - fog\nBalls of falling ice - hail", "fog=Low cloud on the ground|hail=Balls of falling ice"),
    ("f.txt", "Wet\nfog - low cloud\nhail - ice\n\nDry\nsun - star\nsand - grit", "fog=low cloud|hail=ice|sun=star|sand=grit"),
    ("f.csv", "Begrepp,Förklaring\ndimma,låga moln\nhagel,is", "dimma=låga moln|hagel=is"),
    ("f.txt", "lion-big cat\nowl-night bird", "lion=big cat|owl=night bird"),
]  # fmt: skip

FOUND = [
    ("FOG     HAIL    SLEET\nSNOW    HEAT WAVE", "FOG|HAIL|SLEET|SNOW|HEAT WAVE"),
    ("fog,hail\nsleet,snow\nrain", "fog|hail|sleet|snow|rain"),
    ("| fog | hail |\n| sleet | snow |", "fog|hail|sleet|snow"),
    ("fog\ta cloud on the ground\nhail\tballs of ice", "fog|hail"),
    ("☐ FOG ☐ HAIL\n☐ SLEET ☐ SNOW", "FOG|HAIL|SLEET|SNOW"),
]

CLASSES = [
    ("Ada Moss\nBo Lind\n", "Ada Moss|Bo Lind"),
    ("1. Ada Moss\n2. Bo Lind", "Ada Moss|Bo Lind"),
    ("1 Ada Moss\n2 Bo Lind\n3 Cy Ng", "Ada Moss|Bo Lind|Cy Ng"),
    ("Period 3\n\nAda Moss\nBo Lind", "Ada Moss|Bo Lind"),
    ("Ada M.\nAda P.\nJean-Luc\nD'Arcy", "Ada M.|Ada P.|Jean-Luc|D'Arcy"),
    ("Ada Moss; Bo Lind; Cy Ng", "Ada Moss|Bo Lind|Cy Ng"),
    ("Ada Moss\tEasy\nBo Lind\tHard", "Ada Moss=easy|Bo Lind=hard"),
    ("Ada Moss - 1\nBo Lind - 3", "Ada Moss=easy|Bo Lind=hard"),
    ("Easy:\n- Ada\n- Bo\nHard:\n- Cy", "Ada=easy|Bo=easy|Cy=hard"),
    ("| Name | Level |\n|---|---|\n| Ada | easy |\n| Bo | hard |", "Ada=easy|Bo=hard"),
    ("Vorname;Nachname;Klasse\nAda;Moss;4b\nBo;Lind;4b", "Ada Moss|Bo Lind"),
    ("student_id,first_name,last_name,grade_level\n1,Ada,Moss,4\n2,Bo,Lind,4", "Ada Moss|Bo Lind"),
    ('First name,Surname,"ID number",Institution,"Email address"\nAda,Moss,,,a@x.org', "Ada Moss"),
    ('Student,ID,Section\n  Points Possible,,\n"Moss, Ada",5,4B\n"Student, Test",6,4B', "Moss, Ada"),
    ("Last Name,First Name,Email Address,Quiz\nDate,,,5 Sep\nPoints,,,10\nClass average,,,8\nMoss,Ada,a@x.org,8", "Ada Moss"),
    ("Full Name\tUser Role\nAda Moss\tStudent\nTom Reed\tTeacher", "Ada Moss"),
    ("Oak School\nClass list 2026\n\nSurname,Forename,Gender,DOB\nMoss,Ada,F,1/2/17", "Ada Moss"),
]  # fmt: skip


def written(words):
    if words.scores:
        return "|".join(f"{x.text}#{y}" for x, y in zip(words, words.scores, strict=True))
    return "|".join("=".join(filter(None, word)) for word in words)


@pytest.mark.parametrize("text", PLAIN)
def test_each_line_is_an_entry(read, text):
    assert written(read(read_words, text)[0]) == text.replace("\n", "|")


@pytest.mark.parametrize(("name", "text", "reading"), READ)
def test_an_ordinary_list_is_read(read, name, text, reading):
    assert written(read(read_words, text, name)[0]) == reading


@pytest.mark.parametrize(("name", "text", "reading"), ASKED)
def test_a_list_with_two_readings_is_asked_about(read, readings, name, text, reading):
    with pytest.raises(InputError):
        read(read_words, text, name)
    assert reading in map(written, readings(text, name))


@pytest.mark.parametrize(("text", "reading"), FOUND)
def test_a_search_takes_every_word(text, reading):
    words = read_list(Source("f.txt", text.encode()), ListLayout(), wants_clues=False)
    assert "|".join(word.text for word in words) == reading


@pytest.mark.parametrize(("text", "reading"), CLASSES)
def test_a_class_list(text, reading):
    pupils = read_pupils(Source("class.txt", text.encode()))
    assert "|".join("=".join(filter(None, pupil)) for pupil in pupils) == reading
