"""Invented class lists, laid out as school systems and teachers lay them out."""

# ruff: noqa: E501 (one export to a line)

import pytest

from game.classroom.lists.inference import infer_selection
from game.classroom.lists.selection import get_selected_names
from game.classroom.lists.table import parse_class_table

# Each row is the text, with "|" for a line break, and the names, with "|" between them.
EXPORTS = [
    ("Name\tBoy/Girl\tDOB|Ann Lee\tGirl\t01/02/2016|Bo Fox\tBoy\t01/03/2016", "Ann Lee|Bo Fox"),
    ("Name\tBoy or girl|Ann Lee\tGirl|Bo Fox\tBoy", "Ann Lee|Bo Fox"),
    ("Surname,Forename|Lee,Ann|Child,Bo|Given,Cy|Player,Di", "Ann Lee|Bo Child|Cy Given|Di Player"),
    ("Ann,Lee,5B|Bo,Child,5B|Cy,Day,5B", "Ann Lee|Bo Child|Cy Day"),
    ("Bo,Child|Ann,Lee|Cy,Day", "Bo Child|Ann Lee|Cy Day"),
    ("Ann,Lee|Gary,Player|Cy,Day", "Ann Lee|Gary Player|Cy Day"),
    ("Gary,Player,01/02/2016|Ann,Lee,03/04/2016", "Gary Player|Ann Lee"),
    ("Name,Mark|Ann,7|Child,absent|Chico,8|Given,9|Mean Sok,4|Mean,7", "Ann|Child|Chico|Given|Mean Sok"),
    ("Ann,7|Bo,absent|Cy,8|Di,9", "Ann|Bo|Cy|Di"),
    ("Name,1,2,3|Ann,5,6,7|Bo,4,3,9", "Ann|Bo"),
    ("Name,01/09/2026,02/09/2026|Ann,/,/|Bo,N,/", "Ann|Bo"),
    ("Name\t\tDOB|Ann\tLee\t1/2/16|Bo\tFox\t3/4/16", "Ann Lee|Bo Fox"),
    ("Pupils|Ann\tLee|Bo\tFox", "Ann Lee|Bo Fox"),
    ("Owls|Ann Lee\t01/02/2016|Bo Fox\t03/04/2016", "Ann Lee|Bo Fox"),
    ("Owls,Oak Primary||Name,House|Ann Lee,Red|Bo Fox,Blue", "Ann Lee|Bo Fox"),
    ("Legal Surname,Legal Forename,Middle name(s),Preferred Surname|Lee,Ann,May,Lee|Fox,Bo,,Fox", "Ann Lee|Bo Fox"),
    ("Name,Surname,Reg|Ann Lee,Lee,5B|Bo Fox,Fox,5B", "Ann Lee|Bo Fox"),
    ("Last Name,First Name,Email Address,Quiz 1|,,Date,3 Sep|,,Points,10|Lee,Ann,a@example.org,8|Fox,Bo,b@example.org,9|Wu,Cy,c@example.org,", "Ann Lee|Bo Fox|Cy Wu"),
    ("sourcedId,status,username,givenName,familyName|u1,active,alee,Ann,Lee|u2,active,bfox,Bo,Fox", "Ann Lee|Bo Fox"),
    ("School:,Oak|Class:,5B|Teacher:,Mrs Hall|Name,Gender|Ann Lee,F|Bo Fox,M|Cy Wu,M||Boys,2|Girls,1", "Ann Lee|Bo Fox|Cy Wu"),
    ("Name,DOB|Ann Lee,1/2/16||Name,DOB|Bo Fox,3/4/16|Cy Wu,5/6/16", "Ann Lee|Bo Fox|Cy Wu"),
    ("Name,DOB,Sex|Ann Lee,1/2/16,F|Class 5C,,|Bo Fox,3/4/16,M|Cy Wu,,|Di Roy,5/6/16,F||Confidential,,", "Ann Lee|Bo Fox|Cy Wu|Di Roy"),
    ("\tAutumn\t\tSpring\t|Pupil\tReading\tMaths\tReading\tMaths|Ann Lee\t101\t99\t103\t98|Bo Fox\t95\t110\t97\t112", "Ann Lee|Bo Fox"),
    ("Oppilas;Koe 1;Koe 2|Aino Aho;8;9|Eino Elo;7;10", "Aino Aho|Eino Elo"),
    ("name,longName,foreName,gender|BergerIda,Berger,Ida,w|KrausTim,Kraus,Tim,m", "Ida Berger|Tim Kraus"),
    ("Klassenliste 4b;;|Stand: 02.03.2026;;|;;|Nr.;Name, Vorname;Geb.-Datum|1;Berger, Ida;01.02.2016|2;Kind, Tim;03.04.2016", "Berger, Ida|Kind, Tim"),
    ("Klasse;Familienname;Vorname(n);Geschlecht|4b;Junge;Ida;weiblich|4b;von Kraus;Tim Ole;männlich", "Ida Junge|Tim Ole von Kraus"),
    ("Schüler/in;Name der Mutter|Ida Berger;Eva Berger|Tim Kraus;Ute Kraus", "Ida Berger|Tim Kraus"),
    ("Name des Kindes;Junge/Mädchen|Ida Berger;Mädchen|Tim Kraus;Junge", "Ida Berger|Tim Kraus"),
    ("Nom élève;Nom d'usage élève;Prénom élève;Date naissance;Sexe|ROUX;;Léa;2016-02-01;F|PETIT;;Noé;2016-04-03;M", "Léa ROUX|Noé PETIT"),
    ("École Jules Ferry|Année scolaire;2026-2027||Élèves;Né(e) le;Sexe|ROUX Léa;01/02/2016;Féminin|PETIT Noé;03/04/2016;Masculin||Effectif : 2", "ROUX Léa|PETIT Noé"),
    ("NOM DE FAMILLE;PRENOM 1;PRENOM 2;INE|ROUX;Léa;Marie;123A|PETIT;Noé;Paul;456B", "Léa ROUX|Noé PETIT"),
    ("Nom;Prénom|LE GALL;Léa|DA SILVA;Noé", "Léa LE GALL|Noé DA SILVA"),
    ("Nom et prénom;Classe|ROUX Léa;CM1|PETIT Noé;CM1", "ROUX Léa|PETIT Noé"),
    ("Nombre;Primer apellido;Segundo apellido|Luz;Vera;Soler|Luz;Pardo;Gil", "Luz Vera Soler|Luz Pardo Gil"),
    ("NIA;Apellido1;Apellido2;Nombre|101;Vera;Soler;Luz|102;Pardo;;José Luis", "Luz Vera Soler|José Luis Pardo"),
    ("Nº;1er Apellido;2º Apellido;Nombre|1;Vera;Soler;Luz|2;Chico;Gil;Ana", "Luz Vera Soler|Ana Chico Gil"),
    ("No.,CURP,Apellido paterno,Apellido materno,Nombre(s)|1,VESL160201,Vera,Soler,Luz María|2,PAGJ160403,Pardo,Gil,José Luis", "Luz María Vera Soler|José Luis Pardo Gil"),
    ("Primer apellido,Segundo apellido,Primer nombre,Segundo nombre|Vera,Soler,Luz,María|Pardo,Gil,José,Luis", "Luz Vera Soler|José Pardo Gil"),
    ("Nº;Apellidos y nombre;Sexo|1;Vera Soler, Luz;M|2;Pardo Gil, José;H", "Vera Soler, Luz|Pardo Gil, José"),
    ('Alumno/a,Estado Matrícula,Nombre del padre|"Vera Soler, Luz",,Juan|"Pardo Gil, José",,Blas', "Vera Soler, Luz|Pardo Gil, José"),
    ("Alunos;02/03/2026 08:10||Filtros||Ano Letivo;2026||Nº de chamada;Nome do Aluno;RA|1;BIA PRADO;000451|2;CAIO NUNES;000452", "BIA PRADO|CAIO NUNES"),
    ("Alunos;02/03/2026|Ano Letivo;2026|Série;5|Sala;12||Nome;RA|BIA PRADO;000451|CAIO NUNES;000452", "BIA PRADO|CAIO NUNES"),
    ("Diretoria;Centro;Turno;Manhã|Nº;Aluno(a);Nome da mãe|1;Bia Prado;Ana Prado|2;Chico Nunes;Eva Nunes", "Bia Prado|Chico Nunes"),
    ("N.º;Nome próprio;Apelido|1;Bia;Prado|2;Chico;Nunes", "Bia Prado|Chico Nunes"),
    ("Chico;Nunes|Bia;Prado", "Chico Nunes|Bia Prado"),
    ("كشف بأسماء الطلاب||م\tاسم الطالب\tرقم الهوية\tالجنس|١\tأحمد علي حسن\t١٠٢٣٤\tذكر|٢\tسارة عمر طالب\t١٠٢٣٥\tأنثى", "أحمد علي حسن|سارة عمر طالب"),
    ("الرقم,اللقب,الإسم,تاريخ الميلاد|1,بن علي,أحمد,2016-02-01|2,طالب,سارة,2016-04-03", "أحمد بن علي|سارة طالب"),
    ("الاسم الأول,اسم الأب,اسم العائلة|أحمد,علي,حسن|سارة,عمر,ناصر", "أحمد حسن|سارة ناصر"),
    ("اسم ولي الأمر\tالاسم رباعي|علي حسن\tأحمد علي حسن ناصر|عمر زيد\tسارة عمر زيد سالم", "أحمد علي حسن ناصر|سارة عمر زيد سالم"),
    ("阳光小学学生花名册|班级：五（1）班\t\t班主任：陈红|学号\t学生姓名\t性别\t家长姓名|2026001\t李明\t男\t李强|2026002\t王芳\t女\t王军", "李明|王芳"),
    ("序号\t姓 名\t序号\t姓 名|1\t李明\t3\t张伟|2\t王芳\t\t", "李明|王芳|张伟"),
    ("1 李明 男|2 王芳 女|3 张伟 男", "李明|王芳|张伟"),
    ("阳光小学数学小组|李明|王芳|欧阳小雨", "李明|王芳|欧阳小雨"),
    ("五年级名单|1、李明|2、王芳", "李明|王芳"),
    ("氏名|森川 花|石井 健", "森川 花|石井 健"),
    ("名前|森川 花|石井 健", "森川 花|石井 健"),
    ("Name;Vorname|Jansen;Jan|Petersen;Peter", "Jan Jansen|Peter Petersen"),
    ("Nom;Prénom;Lien;Nom;Prénom|Roux;Léa;Mère;Roux;Eve|Petit;Noé;Père;Petit;Luc", "Léa Roux|Noé Petit"),
    ("First name\tLast name|Ann\t|Bo\tFox\0", "Ann|Bo Fox"),
    ("Child,Parent|Ann Lee,Sue Lee|Bo Fox,Tim Fox", "Ann Lee|Bo Fox"),
    ("Ann List,5B|Bo Fox,5B", "Ann List|Bo Fox"),
    ("Owls|Ann Lee|Bo Fox", "Ann Lee|Bo Fox"),
    ("Owls|Autumn|Ann Lee|Bo Fox|Cy Wu|Di Roy|Madonna|Ed Day", "Ann Lee|Bo Fox|Cy Wu|Di Roy|Madonna|Ed Day"),
    ("Owls|1. Ann|2. Bo", "Ann|Bo"),
    ("OWLS|Ann|Bo", "Ann|Bo"),
    ("Child|Ann Lee|Bo Fox", "Ann Lee|Bo Fox"),
    ("Name|Ann|Chico|Student|Bo", "Ann|Chico|Student|Bo"),
    ("Chico|Ann|Bo", "Chico|Ann|Bo"),
    ("Mary Jane|Ann|Bo", "Mary Jane|Ann|Bo"),
    ("JJ|Ann|Bo", "JJ|Ann|Bo"),
    ("Owls||Ann|Bo|Cy", "Owls|Ann|Bo|Cy"),
]  # fmt: skip


def read_names(text):
    table = parse_class_table(text)
    selection, is_unambiguous = infer_selection(table)
    return "|".join(get_selected_names(table, selection)), is_unambiguous


@pytest.mark.parametrize(("text", "expected"), EXPORTS)
def test_an_export_needs_confirmation_with_its_names_selected(text, expected):
    lines = text.split("|")
    assert read_names("\n".join(lines)) == read_names("\r\n".join(["", *lines, ""])) == (expected, False)


def test_a_list_needs_no_confirmation_at_any_keystroke():
    text = "Ann Lee\nBo Fox\nCy Day\nDi Wu"
    assert all(read_names(text[:length])[1] for length in range(len(text)))


@pytest.mark.parametrize("word", ["Chico", "Given", "Child", "Nina", "Kind", "Last", "Chico S.", "طالب"])
def test_a_heading_word_in_a_plain_list_is_a_name(word):
    assert read_names(f"Ann\n{word}\nBo\nDi") == (f"Ann|{word}|Bo|Di", True)


@pytest.mark.parametrize(
    "word", ["Name", "Student", "Player", "Nome", "Child", "Boy", "Junge", "List", "学生"]
)
@pytest.mark.parametrize("index", [1, 2, 3])
@pytest.mark.parametrize("template", ["{}", "{};01/02/2016", "7;{};F"])
def test_a_heading_word_below_a_pupil_is_never_dropped(word, index, template):
    names = ["Ann", "Bo", "Cy"]
    names.insert(index, word)
    assert read_names("\n".join(map(template.format, names)))[0] == "|".join(names)
