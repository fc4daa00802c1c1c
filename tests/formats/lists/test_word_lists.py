import csv
import io
import textwrap
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordlace import InputError, Source, Word, read_words
from wordlace.core.run import Run
from wordlace.formats.list_rules import ListLayout
from wordlace.formats.word_lists import read_list, read_side_list

PLAIN = [Word("lion"), Word("New York"), Word("O'Brien")]
CLUED = [Word("lion", "Big, tawny cat"), Word("owl", "It hoots")]
KEEP_TABS = {"expand_tabs": False, "replace_whitespace": False}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("f.txt", "\ufeff lion \r\n\r\n\tNew  York\r\n\r\nO'Brien"),
        ("f.txt", "lion, New\xa0York, and O'Brien"),
        ("f.txt", "lion;\nNew York;\nO'Brien;"),
        ("f.txt", '"lion", "New York", "O\'Brien"'),
        ("f.txt", "1. lion\n2) New York\n(3) O'Brien"),
        ("f.txt", "1.\tlion\n2.\tNew York\n3.\tO'Brien"),
        ("f.txt", "1.\tlion\t2. New York\n3.\tO'Brien"),
        ("f.txt", "1 lion\n2 New York\n3 O'Brien"),
        ("f.txt", "1 - lion\n2 - New York\n3 - O'Brien"),
        ("f.txt", "a) lion\nb) New York\nc) O'Brien"),
        ("f.txt", "1. lion 2. New York 3. O'Brien"),
        ("f.txt", "• lion\n- [x] New York\n* **O'Brien**"),
        ("f.txt", "lion\tNew York\tO'Brien"),
        ("f.txt", "☐ lion ☐ New York ☐ O'Brien"),
        ("f.txt", "lion ______\nNew York ______\nO'Brien ______ ______"),
        ("f.txt", "- [lion](https://example.org/lion)\n- New York\n- O'Brien"),
        ("f.txt", "lion, New York, O'Brien."),
        ("f.csv", "lion,New York,O'Brien,\n"),
        ("f.csv", "lion,\nNew York,\nO'Brien,\n,"),
    ],
)
def test_plain_lists(read, name, text):
    assert read(read_words, text, name) == (PLAIN, "")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("f.csv", 'lion,"Big, tawny cat"\nowl,It hoots'),
        ("f.csv", "lion;Big, tawny cat\nowl;It hoots\n;"),
        ("f.csv", 'sep=,\nWord, Clue\nlion, "Big,\ntawny cat"\nowl, It hoots'),
        ("f.tsv", "lion\tBig, tawny cat\nowl\tIt hoots"),
        ("f.txt", "1.\tlion\tBig, tawny cat\n2.\towl\tIt hoots"),
        ("f.txt", "lion - Big, tawny cat\nowl—It hoots"),
        ("f.txt", "1. **lion**: Big, tawny cat\n2. **owl:** It hoots"),
        ("f.txt", "🦁 lion - Big, tawny cat\n🦉 owl - It hoots"),
        ("f.txt", "Word: lion\nClue: Big, tawny cat\n\nWord: owl\nClue: It hoots"),
        ("f.txt", "1A. lion - Big, tawny cat\n2D. owl - It hoots"),
        ("f.csv", '1 Across,lion,"Big, tawny cat"\n2 Down,owl,It hoots'),
        ("f.txt", "lion=Big, tawny cat\nowl = It hoots"),
        ("f.txt", "<b>lion</b>\tBig,<br>tawny cat[sound:a.mp3]\nowl&nbsp;\t<div>It hoots</div>"),
        ("f.txt", "#separator:Pipe\n#deck column:1\nZoo|lion|Big, tawny cat\nZoo|owl|It hoots"),
        ("f.txt", "CLUES;Answers\nBig, tawny cat;lion\nIt hoots;owl"),
        ("f.txt", "| Word | Clue |\n|---|---|\n| lion | Big, tawny cat |\n| owl | It hoots |"),
    ],
)
def test_lists_with_clues(read, name, text):
    assert read(read_words, text, name) == (CLUED, "")


@pytest.mark.parametrize(
    ("name", "text", "words", "noted"),
    [
        ("f.txt", "Week 3\n\nlion\nowl", "lion|owl", "skipped 'Week 3'"),
        ("f.txt", "# Zoo\nlion\nBirds:\nowl", "lion|owl", "'# Zoo', 'Birds:'"),
        ("f.txt", "Zoo\n1. lion\n2. owl", "lion|owl", "skipped 'Zoo'"),
        ("f.txt", "a: b\nc: d\n: e", "a|c", "line 3: skipped"),
        ("f.txt", "Zoo: lion, owl", "lion|owl", "skipped 'Zoo:'"),
        ("f.txt", "lion (4)\nsea eagle (3,5)", "lion|sea eagle", "letters from 'lion (4)'"),
        ("f.txt", "7 Up\n3 Musketeers\nE. coli", "7 Up|3 Musketeers|E. coli", ""),
        ("f.txt", "Ajax\n1. FC Köln\nRoma", "Ajax|1. FC Köln|Roma", ""),
        ("f.tsv", "#\tclue\n1\tA cat\tlion", "lion", "skipped"),
        ("f.txt", "question, answer, hint", "question|answer|hint", ""),
        ("f.csv", "lion,A cat\nquestion,Answer\nowl,A bird", "lion|question|owl", ""),
        ("f.txt", "1. ox 3. emu\n2. elk 4. sea eagle", "ox|emu|elk|sea eagle", ""),
        ("f.txt", "1. ox 2. elk\n3. emu 4. owl\n5. yak", "ox|elk|emu|owl|yak", ""),
        ("f.txt", "1.\tox\t3.\temu\n2.\telk\t4.\towl", "ox|emu|elk|owl", ""),
        ("f.txt", "bueno, -a - good\nmalo, -a - bad", "bueno, -a|malo, -a", ""),
        ("f.txt", "Day one\nWeek 2\nLeap year", "Day one|Week 2|Leap year", "kept 'Week 2'"),
        ("f.txt", "Pencil\nVocabulary\nRuler", "Pencil|Vocabulary|Ruler", "kept 'Vocabulary'"),
        ("f.txt", "Up\nThe Lion King\nJaws\nA New Hope", "Up|The Lion King|Jaws|A New Hope", "If"),
        ("f.csv", '"a, b, c, d"\n"e,f,g,h"', "a|b|c|d|e|f|g|h", ""),
        ("f.csv", '"eeny, meeny, miny, moe"\nowl', "eeny, meeny, miny, moe|owl", ""),
        ("f.csv", "word,clue\n2025-05-05,A feast", "2025-05-05", "is a date"),
        ("f.txt", "ox.....a big bull\nelk....a kind of deer", "ox|elk", ""),
        ("f.txt", "Q: What pulls carts?\nA: ox\nQ: What bugles?\nA: elk", "ox|elk", ""),
        ("f.txt", "St. Louis\nMt. Etna\nMrs. Brown", "St. Louis|Mt. Etna|Mrs. Brown", ""),
        ("f.txt", "ladder (n.)\nquickly (adv.)", "ladder (n.)|quickly (adv.)", ""),
        ("f.txt", "ox\ncolou(r)", "ox|colou(r)", "the brackets in 'colou(r)'"),
        ("f.txt", "ox\nlion 🦁", "ox|lion 🦁", "the picture in 'lion 🦁'"),
        ("f.csv", "b,It buzzes\nc,It has waves", "b|c", ""),
        ("f.csv", "Name,Your word,Clue\nAda,ox,A bull", "ox", "skipped 'Name'"),
        ("f.txt", "R2D2\nr0bin", "R2D2|r0bin", "line 2: kept the digit in 'r0bin'."),
        ("f.txt", "3.14\n1/2\npi", "3.14|1/2|pi", "'3.14', '1/2' will lose punctuation"),
        ("f.txt", "x-ray\ne-mail", "x-ray|e-mail", ""),
        ("f.txt", "Level 1\nLevel 2\nLevel 3", "Level 1|Level 2|Level 3", ""),
        ("f.txt", "Name: ____\nelk: a deer\nox: a bull", "elk|ox", "skipped 'Name: ____'"),
        ("f.txt", "Across\n1. ox - bull\n4. elk - deer\nDown\n2. emu - bird", "ox|elk|emu", "Down"),
        ("f.txt", "Acts\n1 Peter\n2 Peter\nJude", "Acts|1 Peter|2 Peter|Jude", ""),
        ("f.txt", "1900,1914,1918\n1939,1945,2001", "1900|1914|1918|1939|1945|2001", ""),
        ("f.txt", "OX;50\nGO;5O\nAT;30\nBE;20", "OX|GO|AT|BE", "line 2: found no score"),
        ("f.txt", "ox,a bull;elk,a deer;emu,a bird", "ox|elk|emu", ""),
        ("f.txt", "elk: a big, shy deer\nox: a bull, a steer", "elk|ox", ""),
        ("f.csv", 'word,clue\nbig,"large, huge"\ntiny,"small, wee"', "big|tiny", ""),
        ("f.txt", "OX;60\nGO;20\nTotal;2", "OX|GO|Total", ""),
        ("f.txt", "OX;60\nGO;20\nAT;5\nSumme;85", "OX|GO|AT|Summe", ""),
        ("f.txt", "OX;30\nTOTAL;20\nAT;50", "OX|TOTAL|AT", ""),
        ("f.csv", "ox,50\nelk,30", "ox|elk", ""),
        ("f.csv", "1969,Moon landing\n1989,A wall falls", "1969|1989", ""),
        ("f.csv", "noun,Naming word\nverb,Doing word", "noun|verb", ""),
        ("f.csv", "Term,Word,Clue\nSpring,ox,bull", "ox", "skipped 'Term'"),
        ("f.txt", "WORD;50.0\n007;40.5\nOX;30.0", "WORD|007|OX", ""),
        ("f.txt", "007;40\nWORD;50\nOX;30", "007|WORD|OX", ""),
        ("f.csv", "Solution,A liquid mixture\nAtom,A tiny part", "Solution|Atom", ""),
        ("f.csv", "Title,Year\nJaws,1975\nAlien,1979", "Jaws|Alien", "skipped 'Year'"),
        ("f.csv", "big cat,lion\nnight bird,owl", "big cat|night bird", ""),
        ("f.csv", "Word\nlion\nowl", "lion|owl", ""),
        ("f.csv", "word\nwork\nworm", "work|worm", ""),
        ("f.csv", "単語,意味\nねこ,cat\nいぬ,dog", "ねこ|いぬ", ""),
        ("f.txt", "hello\nplease\nthanks\nHow are you?", "hello|please|thanks|How are you?", ""),
        ("f.txt", "ox\nelk\nemu\nGood luck!", "ox|elk|emu|Good luck!", ""),
        ("f.txt", "ox\nelk\nPage 1 of 2\n© Zoo\nemu", "ox|elk|emu", "skipped 'Page 1 of 2', '©"),
        ("f.txt", "ant\naxe\nB\nbat\nbee\n12", "ant|axe|B|bat|bee|12", ""),
        ("f.txt", "big ideas\nlast words\nkind words", "big ideas|last words|kind words", ""),
        ("f.txt", "ox, elk, emu and owl.", "ox|elk|emu and owl", ""),
        ("f.txt", "Peru[1]\nChad\nMali[2][3]", "Peru|Chad|Mali", "dropped the footnote"),
        ("f.txt", "cat /kæt/\nship /ʃɪp/", "cat|ship", "pronunciation"),
        ("f.txt", "ox - elk - emu - owl", "ox|elk|emu|owl", ""),
        ("f.txt", "ox:\na big bull\nelk:\na shy deer\nemu:\na tall bird", "ox|elk|emu", ""),
        ("f.txt", "Roe v. Wade\nMapp v. Ohio", "Roe v. Wade|Mapp v. Ohio", ""),
        ("f.txt", "2D: a flat shape\n3D: a solid shape", "2D|3D", ""),
        ("f.txt", "A4: a paper size\nA3: twice as big\nD20: a die", "A4|A3|D20", ""),
        ("f.csv", "2D,flat shape\n3D,solid shape", "2D|3D", ""),
        ("f.csv", "across,from side to side\ndown,to a lower place", "across|down", ""),
        ("f.csv", "Sana\nAli\nOmar", "Sana|Ali|Omar", ""),
        ("f.txt", "OX;60\nGO;20\nAT;9\nBE;high", "OX|GO|AT|BE", "line 4: found no score"),
        ("f.txt", "1999\nAC/DC\nQueen\nBlur", "1999|AC/DC|Queen|Blur", "lose punctuation"),
        ("f.csv", "My list\nWord\nlion\nowl", "lion|owl", "'My list': a title"),
        ("f.csv", "Zoo,\nSaved:,today\nword,clue\nlion,x", "lion", "skipped 'Zoo'"),
        ("f.csv", "```csv\nword,clue\nlion,x\n```", "lion", "```"),
        ("f.csv", "No.,Animal\n1,lion\n2,owl", "lion|owl", ""),
        ("f.csv", "word,level,clue\nlion,easy,A cat", "lion", "skipped 'level'"),
        ("f.csv", "word,clue\nlion,x\n,y\n#N/A,z", "lion", "line 3: skipped 'y', '#N/A, z'"),
        (
            "f.csv",
            "word,clue\nlion,x\nword,clue\nowl,y",
            "lion|owl",
            "line 3: skipped 'word, clue'",
        ),
    ],
)
def test_what_the_rules_decide(read, name, text, words, noted):
    found, notes = read(read_words, text, name)
    assert "|".join(word.text for word in found) == words
    assert noted in notes if noted else not notes


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("f.csv", "lion,Big cat,zoo,x\nowl,Wise bird,sky,y", "lion|owl"),
        ("f.txt", "OX A big bull\nELK A shy deer", "OX|ELK"),
        ("f.txt", "go - went - gone\nsee - saw - seen", "go|went|gone|see|saw|seen"),
        ("f.txt", "Zoo\n\nox\nelk\nemu", "ox|elk|emu"),
        ("f.txt", "1\nox\n2\nelk\n3\nemu", "ox|elk|emu"),
        ("f.txt", "New York\n\nRome\nOslo", "New York|Rome|Oslo"),
        ("f.txt", "ox\nA big bull.\nelk\nA shy deer.", "ox|elk"),
        ("f.txt", "ox\na big bull\n\nelk\na shy deer", "ox|elk"),
        ("f.txt", "lion tiger bear", "lion tiger bear"),
        ("f.txt", "LION   EMU\nBEAR   OWL", "LION|EMU|BEAR|OWL"),
        ("f.csv", "Zoo,\nlion,A cat\nowl,A bird", "lion|owl"),
        ("f.csv", "Zoo\nBeast,Noise\ncow,moo\nowl,hoot", "cow|owl"),
        ("f.txt", "Paris, Texas\nRome\nOslo", "Paris|Texas|Rome|Oslo"),
        ("f.csv", "a,b,c,d\ne,f,g,", "a|b|c|d|e|f|g"),
        ("f.txt", "ox (a big bull)\nelk (a kind of deer)", "ox|elk"),
        ("f.txt", "ox (n.) a big bull\ngo (v.) to set off", "ox (n.)|go (v.)"),
        ("f.txt", "Oxen. Big bulls.\nElk. A kind of deer.", "Oxen|Elk"),
        ("f.txt", "What pulls a cart? ox\nWhat has antlers? elk", "ox|elk"),
        ("f.txt", "1. ox\n2. elk\nExtras\n3. emu\n4. owl", "ox|elk|Extras|emu|owl"),
        ("f.csv", "A,Apple\nB,Ball\nC,Cat", "Apple|Ball|Cat"),
        ("f.csv", "Name\nAda\nAlan", "Ada|Alan"),
        ("f.txt", "perro/dog\ngato/cat", "perro|gato"),
        ("f.txt", "elk A big deer.\nox It pulls carts.", "elk|ox"),
        ("f.txt", "elk\ta big\nkind of deer\nox\tbull", "elk|kind of deer|ox"),
        ("f.txt", "Fruits: apple, pear\nPets: cat, guinea pig", "Fruits|Pets"),
        ("f.csv", "Term,School period\nExam,Long test", "Exam"),
        ("f.txt", "Look, say, cover, write.\nox\nelk\nemu", "ox|elk|emu"),
        ("f.txt", "Look, say, cover, write\n\nox\nelk\nemu", "ox|elk|emu"),
        ("f.txt", "Ox, Elk, Emu, Owl\nYak\nAnt\nBee", "Ox|Elk|Emu|Owl|Yak|Ant|Bee"),
        ("f.txt", "Can you find them all?\nox\nelk\nemu", "ox|elk|emu"),
        ("f.txt", "brisk adj. quick and lively\nebb v. to flow back", "brisk|ebb"),
        ("f.txt", "ox [a big bull]\nelk [a kind of deer]", "ox|elk"),
        ("f.txt", "ox - a bull\nowl\nemu\nelk - a deer\nyak", "ox|owl|emu|elk|yak"),
        ("f.csv", "Animal,Sound\nLion,Roar", "Lion"),
        ("f.txt", "perro,dog\ngato,cat", "perro|gato"),
        ("f.txt", "perro,dog\ngato,cat", "perro|dog|gato|cat"),
        ("f.csv", "Peru,Lima,Sol\nCuba,Havana,Peso", "Peru|Cuba"),
        ("f.txt", "YES, WE CAN\nNOT BAD\nBOLT", "YES, WE CAN|NOT BAD|BOLT"),
        ("f.csv", "It has a mane,lion\nIt hoots at night,owl", "lion|owl"),
    ],
)
def test_what_they_leave_open_is_asked_about(readings, name, text, words):
    offered = ["|".join(word.text for word in found) for found in readings(text, name)]
    assert words in offered
    assert len(set(offered)) > 1 or len(set(map(tuple, readings(text, name)))) > 1


@pytest.mark.parametrize("missing", ["NaN", "N/A", "#N/A", ""])
@pytest.mark.parametrize("separator", ";,\t")
def test_a_missing_first_score_costs_no_other(read, missing, separator):
    text = f"OREO;{missing}\nESNE;20\nAREA;60".replace(";", separator)
    assert read(read_words, text)[0].scores == [50, 20, 60]


@pytest.mark.parametrize("separator", [": ", "\t"])
def test_only_some_words_need_a_clue(read, separator):
    text = f"owl{separator}It hoots\nwren"
    assert read(read_words, text) == ([Word("owl", "It hoots"), Word("wren")], "")


def test_a_row_may_repeat_its_word(read):
    assert read(read_words, "taxi,taxi\nperro,dog", "f.csv")[0][0] == ("taxi", "taxi")


def test_prose_is_named_as_a_passage(read):
    prose = "The sun warms the sea, and some of it rises as vapour. High up, it cools and falls. "
    for text in prose, textwrap.fill(prose * 3, 70), f"Rain\n\n{prose}\n\n{prose}":
        with pytest.raises(InputError, match="passage"):
            read(read_words, text)


@pytest.mark.parametrize(
    ("language", "code_page", "text"),
    [("pl", "cp1250", "żółw\nłoś"), ("ru", "cp1251", "кот\nёжик"), ("el", "cp1253", "γάτα\nφως")],
)
def test_a_language_brings_its_code_page(language, code_page, text):
    saved = Source("f.txt", text.encode(code_page))
    assert read_list(saved, ListLayout(), language) == list(map(Word, text.split()))
    with pytest.raises(InputError, match="encoding"), Run(on_note=lambda _: None):
        read_words(saved)


def test_a_word_file(read):
    def saved(body):
        with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
            archive.writestr("word/document.xml", f"<w:document>{body}</w:document>")
        return file.getvalue()

    def paragraph(text, form=""):
        return f"<w:p><w:pPr>{form}</w:pPr><w:r><w:t>{text}</w:t></w:r></w:p>"

    title = paragraph("Zoo", '<w:pStyle w:val="Heading1"/>')
    items = "".join(paragraph(word.text, "<w:numPr/>") for word in PLAIN)
    assert read(read_words, saved(title + items), "f.docx")[0] == PLAIN
    rows = ("".join(f"<w:tc>{paragraph(x)}</w:tc>" for x in word) for word in CLUED)
    table = "".join(f"<w:tr>{row}</w:tr>" for row in rows)
    assert read(read_words, saved(f"{title}<w:tbl>{table}</w:tbl>"), "f.docx")[0] == CLUED


def test_a_doubtful_header_is_the_first_question_and_then_the_only_one(readings):
    text = "Español,English,Notas\nel árbol,tree\n¿Qué tal?,Hi\nel pingüino,penguin,ü!"
    pairs = [Word("el árbol", "tree"), Word("¿Qué tal?", "Hi"), Word("el pingüino", "penguin")]
    assert readings(text, "f.csv")[0] == pairs
    with pytest.raises(InputError, match="a title or a header"):
        read_words(Source("f.csv", text.encode()))
    assert read_words(Source("f.csv", text.encode()), header=True) == pairs


def test_a_list_that_takes_no_layout_is_offered_none():
    with pytest.raises(InputError, match="under the header word,clue") as caught:
        read_side_list(Source("f.txt", b"perro,dog\ngato,cat"))
    assert not caught.value.fixes
    with Run(on_note=(notes := []).append):
        assert len(read_side_list(Source("f.txt", b'word,clue\n"perro,dog"\ngato'))) == 2
        read_side_list(Source("f.txt", b"Week 2\nDay one\nLeap year"))
    assert list(map(str, notes)) == ["f.txt, line 1: kept 'Week 2' in the list."]


@pytest.mark.parametrize("title", ["Week 2", "Challenge words", "YEAR 4 SPELLINGS"])
@pytest.mark.parametrize("place", [0, 2])
def test_a_title_among_single_words_is_a_question(readings, title, place):
    words = ["Cat", "Hat", "ice cream", "Ship", "Shop"]
    lines = [*words[:place], title, *words[place:]]
    assert readings("\n".join(lines)) == [list(map(Word, lines)), list(map(Word, words))]


@pytest.mark.parametrize("title", ["Week 2", "Challenge words", "Words"])
def test_a_plain_line_that_reads_like_a_title_is_skipped_if_so_told(read, title):
    words, _ = read(read_words, f"cat\nhat\n{title}\nship", odd_lines="skip")
    assert words == [Word("cat"), Word("hat"), Word("ship")]


@pytest.mark.parametrize("style", ["{}\t{}", "{};{}", "{} {}", "{}\t{:,}"])
@pytest.mark.parametrize("repeats", [1, 100])
def test_counts_of_any_size_are_scores(read, style, repeats):
    counts = {"the": 31_415_926_535, "of": 2_718_281_828, "cat": 47_000, "emu": 12}
    lines = [style.format(*pair) for pair in counts.items()] * repeats
    words, _ = read(read_words, "\n".join(lines))
    assert words == [*map(Word, counts)] * repeats
    assert words.scores == [*counts.values()] * repeats


@pytest.mark.parametrize("separator", [";", ",", "\t"])
@pytest.mark.parametrize("repeats", [1, 100])
def test_a_score_keeps_its_value_however_it_is_written(read, separator, repeats):
    scores = {"the": "1.2E+06", "of": "4.75", "cat": ".5", "emu": "1.5e-05", "yak": "3e-07"}
    lines = [*map(separator.join, scores.items())] * repeats
    words, _ = read(read_words, "\n".join(lines))
    assert words == [*map(Word, scores)] * repeats
    assert words.scores == [1_200_000, 4.75, 0.5, 0.000_015, 0.000_000_3] * repeats


def test_a_hunspell_dictionary_loses_its_count_and_its_flags(read):
    words, _ = read(read_words, "3\nabbey/MS\nable\nabort/GVDS", "f.dic")
    assert words == [Word("abbey"), Word("able"), Word("abort")]


@pytest.mark.parametrize("separator", [" - ", ": ", "\t"])
def test_a_clue_may_wrap_at_the_margin(readings, separator):
    clue = "the passing of water through a membrane, from a weak solution to a strong one"
    words = [Word("osmosis", clue), Word("cell", "a unit of life"), Word("gene", "it is inherited")]
    lines = (textwrap.fill(separator.join(word), 64, **KEEP_TABS) for word in words)
    assert readings("\n".join(lines))[-1] == words


@pytest.mark.parametrize(("name", "top"), [("f.tsv", ""), ("f.txt", "word\tclue\n")])
def test_the_rows_of_a_table_do_not_wrap(read, name, top):
    clue = "the passing of water through a membrane from a weak solution"
    words, _ = read(read_words, f"{top}osmosis\t{clue}\ncell\ngene\tit is inherited", name)
    assert words == [Word("osmosis", clue), Word("cell"), Word("gene", "it is inherited")]


def test_a_clue_keeps_its_commas_and_quotation_marks(read):
    words, notes = read(read_words, 'word,clue\nlion,Big, tawny cat\nshark,"Jaws" star', "f.csv")
    assert words == [CLUED[0], Word("shark", '"Jaws" star')]
    assert "line 2" in notes


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n\n", "empty"),
        ("word,clue\n", "empty"),
        ('word,clue\nlion,"A cat\nowl,A bird', "line 2: a quotation mark"),
        ('word,clue\nlion,"A cat\nowl,"A bird"', "line 2: a quotation mark"),
        ("word,clue\nlion,A cat\nowl;A bird", "line 3: this row has ';'"),
        ("clue,word\nBig, tawny cat,lion", "line 2: this row has too many"),
        ("lion\no\0wl and others", "line 2: .*not a letter"),
        ('["lion", "owl"]', "JSON"),
        ("lion\n" + "a" * 1001, "line 2: .*limit for a word is 1,000"),
    ],
)
def test_a_faulty_list_is_refused(read, text, message):
    with pytest.raises(InputError, match=rf"f\.csv.*{message}"):
        read(read_words, text, "f.csv")


def test_a_workbook(read, workbook):
    rows = [["Zoo"], [], ["Word", "Clue"], *CLUED, [True, 1984.0]]
    words, notes = read(read_words, workbook(Intro=[["Saved for the class"]], Zoo=rows), "f.xlsx")
    assert words == [*CLUED, Word("TRUE", "1984")]
    assert "read the sheet 'Zoo' and skipped 'Intro'" in notes


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("#,Spelling Word,What it means", "{number},{word},{clue}"),
        ("Vocab Term,Kid-friendly definition", "{word},{clue}"),
        ("Our words,Hints for kids", "{word},{clue}"),
        ("Word,Type,In plain English", "{word},common noun,{clue}"),
        ("Read this to the class,Word", "{clue},{word}"),
        ("word,what does it mean?", "{word},{clue}"),
        ("Spanish,English", "{word},{clue}"),
        ("Column1,Column2", "{word},{clue}"),
        ("", "{word},{clue},Zoo,easy"),
    ],
)
def test_clues_are_found_under_any_heading(read, header, row):
    words = [Word(x, f"It is number {k}") for k, x in enumerate(["lion", "owl", "sea eagle"])]
    rows = [row.format(number=k, word=x.text, clue=x.clue) for k, x in enumerate(words, 1)]
    assert read(read_words, "\n".join([header, *rows]), "f.csv")[0] == words


def test_labels_are_not_clues(read):
    words, _ = read(read_words, "Word,Level\nlion,easy\nowl,easy\nemu,hard", "f.csv")
    assert words == [Word("lion"), Word("owl"), Word("emu")]


phrases = st.lists(st.from_regex("[abÉж][abÉж']*", fullmatch=True), min_size=1, max_size=3).map(
    " ".join
)


@settings(max_examples=60)
@given(
    st.lists(st.tuples(phrases, st.text('ab,;".', min_size=1).map("A {} z".format)), min_size=2),
    st.sampled_from(",;\t"),
    st.sampled_from([[], [["word", "clue"]], [["Week 3"], [], ["Words", "Hints"]]]),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_whatever_a_spreadsheet_exports(read, rows, delimiter, top, quoting):
    csv.writer(file := io.StringIO(), delimiter=delimiter, quoting=quoting).writerows(top + rows)
    assert read(read_words, file.getvalue(), "f.csv")[0] == rows
