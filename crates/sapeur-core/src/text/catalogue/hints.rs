//! Why a cell is safe, or the best guess.

catalogue! {
    is_mine(cells) {
        "{cells} is a mine"
        "{cells}\u{a0}— мина"
        "{cells} é uma mina"
    }
    are_mines(cells) {
        "{cells} are mines"
        "{cells}\u{a0}— мины"
        "{cells} são minas"
    }
    needs(n) {
        "{n|# mine|# mines}"
        "{n|нужна # мина|нужны # мины|нужно # мин}"
        "{n|# mina|# minas}"
    }
    needs_more(n) {
        "{n|# more mine|# more mines}"
        "{n|нужна ещё # мина|нужны ещё # мины|нужно ещё # мин}"
        "mais {n|# mina|# minas}"
    }
    the_number(a) {
        "the {a}"
        "{a}"
        "o {a}"
    }
    rule_first_click(cell) {
        "The first click is never a mine, and {cell} is a good place to start."
        "Первый ход всегда безопасен, а {cell}\u{a0}— хорошее место для начала."
        "O primeiro clique nunca é uma mina, e {cell} é um bom lugar para começar."
    }
    rule_flags(found) {
        "Trusting the flags, {found}."
        "Если верить флажкам, {found}."
        "Confiando nas bandeiras, {found}."
    }
    rule_full(a, n, found) {
        "The {a} touches only {n|# closed cell|# closed cells}, so {found}."
        "Рядом с {a} только {n|# закрытая клетка|# закрытые клетки|# закрытых клеток}, значит, {found}."
        "O {a} toca apenas {n|# casa fechada|# casas fechadas}, então {found}."
    }
    rule_full_rest(a, n, found) {
        "The {a} touches only {n|# other closed cell|# other closed cells}, so {found}."
        "Помимо найденных мин, рядом с {a} только {n|# закрытая клетка|# закрытые клетки|# закрытых клеток}, значит, \
         {found}."
        "O {a} toca apenas mais {n|# casa fechada|# casas fechadas}, então {found}."
    }
    rule_zero(a, cell) {
        "The {a} touches no mine, so {cell} is safe."
        "Рядом с {a} нет мин, значит, клетка {cell} безопасна."
        "O {a} não toca nenhuma mina, então {cell} é segura."
    }
    rule_satisfied(a, n, cell) {
        "The {a} already touches {n|# mine|# mines}, so {cell} is safe."
        "Рядом с {a} уже есть {n|# мина|# мины|# мин}, значит, клетка {cell} безопасна."
        "O {a} já toca {n|# mina|# minas}, então {cell} é segura."
    }
    rule_overlap(a, needs, b, n, found) {
        "The {a} needs {needs}, but the cells that it shares with the {b} can hold only {n}, so {found}."
        "Цифре {a} {needs}, но в клетках, общих с {b}, может быть только {n}, значит, {found}."
        "O {a} precisa de {needs}, mas as casas que ele divide com o {b} só comportam {n}, então {found}."
    }
    rule_overlap_none(a, needs, b, found) {
        "The {a} needs {needs}, but the {b} needs no more, which rules out the cells that they share. So {found}."
        "Цифре {a} {needs}, но цифре {b} больше не нужно, так что их общие клетки отпадают. Значит, {found}."
        "O {a} precisa de {needs}, mas o {b} não precisa de mais nenhuma, o que descarta as casas que eles dividem. \
         Então {found}."
    }
    rule_subset(a, needs, n, b, cell) {
        "The {a} needs {needs}, and every place left for {n|it|them} also touches the {b}, which needs no more than \
         that. So {cell} is safe."
        "Цифре {a} {needs}, и все подходящие клетки касаются также цифры {b}, которой больше и не нужно. Значит, \
         клетка {cell} безопасна."
        "O {a} precisa de {needs}, e todos os lugares possíveis também tocam o {b}, que não precisa de mais do que \
         isso. Então {cell} é segura."
    }
    rule_proved(n) {
        "Taken one or two at a time, the numbers show {n|# mine|# mines}."
        "Цифры, по одной или парами, указывают на {n|# мину|# мины|# мин}."
        "Vistos um a um ou em pares, os números revelam {n|# mina|# minas}."
    }
    together(numbers) {
        "Take these numbers together: {numbers}."
        "Рассмотрите эти цифры вместе: {numbers}."
        "Veja estes números em conjunto: {numbers}."
    }
    rule_group(cell) {
        "A mine at {cell} would leave no way to satisfy them all, so it is safe."
        "С миной в клетке {cell} они не сходятся, значит, она безопасна."
        "Com uma mina em {cell} seria impossível satisfazer todos, então ela é segura."
    }
    count_all(n) {
        "Count the mines: there {n|is #|are #} to find."
        "Посчитайте мины: найти нужно {n}."
        "Conte as minas: há {n} a encontrar."
    }
    count_left(n, total, left) {
        "Count the mines: {n} of the {total} {n|is|are} already certain, which leaves {left}."
        "Посчитайте мины: из {total} уже {n|известна #|известны #|известно #}, остаётся {left}."
        "Conte as minas: de {total}, {n|# já é certa|# já são certas}, o que deixa {left}."
    }
    count_done(n) {
        "Count the mines: {n|the only one is|all # are} already certain."
        "Посчитайте мины: уже известно {n} из {n}."
        "Conte as minas: {n|a única já é certa|todas as # já são certas}."
    }
    count_unflagged(n) {
        "{n|# certain mine has|# certain mines have} no flag yet."
        "На {n|# известной мине|# известных минах|# известных минах} ещё нет флажка."
        "{n|# mina certa ainda está|# minas certas ainda estão} sem bandeira."
    }
    count_unproved(n, cells) {
        "The numbers do not prove the {n|flag|flags} at {cells}, so {n|it is|they are} not counted."
        "Не в счёт флажки, которые не следуют из цифр: {cells}."
        "Os números não comprovam {n|a bandeira|as bandeiras} em {cells}, que {n|fica|ficam} fora da conta."
    }
    number_needs(a, needs) {
        "The {a} needs {needs}."
        "Цифре {a} {needs}."
        "O {a} precisa de {needs}."
    }
    numbers_need(numbers, n) {
        "These numbers share no place for a mine, and still need {n} between them: {numbers}."
        "У этих цифр нет общих мест для мины, а вместе им не хватает {n|# мины|# мин|# мин}: {numbers}."
        "Estes números não dividem nenhum lugar para uma mina, e juntos ainda precisam de {n}: {numbers}."
    }
    rule_none_left(cell) {
        "No mine is left to find, so {cell} is safe."
        "Все мины уже найдены, значит, клетка {cell} безопасна."
        "Não resta nenhuma mina a encontrar, então {cell} é segura."
    }
    rule_none_spare(cell) {
        "That leaves none for {cell}, so it is safe."
        "На клетку {cell} мин не остаётся, значит, она безопасна."
        "Não sobra nenhuma para {cell}, então ela é segura."
    }
    rule_remainder(n, found) {
        "That leaves {n|# mine for the only other place|# mines for the only # other places}, so {found}."
        "Остаётся {n|# мина|# мины|# мин} и ровно столько же других клеток, значит, {found}."
        "{n|Sobra # mina para o único outro lugar|Sobram # minas para os únicos # outros lugares}, então {found}."
    }
    rule_total(n, cell) {
        "With a mine at {cell}, no arrangement that fits would use exactly {n|# mine|# mines}, so it is safe."
        "С миной в клетке {cell} не получается расставить ровно {n|# мину|# мины|# мин}, значит, она безопасна."
        "Com uma mina em {cell}, nenhuma disposição compatível usaria exatamente {n|# mina|# minas}, então ela é \
         segura."
    }
    pattern(numbers, name) {
        "Look at {numbers}: this is the {name} pattern."
        "Посмотрите на {numbers}: это шаблон {name}."
        "Veja {numbers}: este é o padrão {name}."
    }
    pattern_reduced(numbers, name) {
        "Look at {numbers}: less the mines already found, this is the {name} pattern."
        "Посмотрите на {numbers}: за вычетом найденных мин это шаблон {name}."
        "Veja {numbers}: descontadas as minas já encontradas, este é o padrão {name}."
    }
    pattern_outer() {
        "Along a wall, its mines always face its two outer numbers."
        "У стены его мины всегда стоят напротив двух крайних цифр."
        "Ao longo de uma parede, as minas dele ficam sempre diante dos dois números das pontas."
    }
    pattern_inner() {
        "Along a wall, its mines always face its two middle numbers."
        "У стены его мины всегда стоят напротив двух средних цифр."
        "Ao longo de uma parede, as minas dele ficam sempre diante dos dois números do meio."
    }
    wrong_flags(n, cells) {
        "The {n|flag|flags} at {cells} {n|is|are} provably wrong."
        "Заведомо неверные флажки: {cells}."
        "{n|A bandeira|As bandeiras} em {cells} {n|está comprovadamente errada|estão comprovadamente erradas}."
    }
    flag_wrong() {
        "The flag on it is wrong: take it off first."
        "Флажок на ней неверный: сначала снимите его."
        "A bandeira nela está errada: retire-a primeiro."
    }
    flag_unproved() {
        "It carries a flag that the numbers do not prove: take that off first."
        "На ней стоит флажок, который не следует из цифр: сначала снимите его."
        "Ela tem uma bandeira que os números não comprovam: retire-a primeiro."
    }
    guess(cell, p) {
        "No cell is certainly safe. Try {cell}, where the chance of a mine is {p}."
        "Заведомо безопасных клеток нет. Попробуйте {cell}: вероятность мины там {p}."
        "Nenhuma casa é segura com certeza. Tente {cell}, onde a chance de mina é de {p}."
    }
    guess_not_safest(p) {
        "The safest cell has {p}, but this is the better guess."
        "У самой безопасной клетки {p}, но этот ход выгоднее."
        "A casa mais segura tem {p}, mas este palpite é melhor."
    }
    why_start() {
        "A corner is the likeliest place to open an area."
        "В углу больше всего шансов открыть область."
        "Um canto é o lugar com mais chance de abrir uma área."
    }
    why_safest() {
        "No cell is safer."
        "Более безопасной клетки нет."
        "Nenhuma casa é mais segura."
    }
    why_fifty_fifty(cells) {
        "No other cell can ever settle {cells}, so that guess has to be made, and making it now may show something \
         useful."
        "Никакой другой ход не поможет различить {cells}. Угадывать всё равно придётся, а сейчас это может открыть \
         что-то полезное."
        "Nenhuma outra casa pode decidir {cells}. O palpite é inevitável, e fazê-lo agora pode revelar algo útil."
    }
    why_endgame(p) {
        "With best play from there the chance of winning is exactly {p}, and no cell gives more."
        "При лучшей игре шанс на победу\u{a0}— ровно {p}, и больше не даёт ни одна клетка."
        "Com o melhor jogo, a chance de vitória é exatamente {p}, e nenhuma casa dá mais."
    }
    why_played_out(p, low, high) {
        "By games played out from here, the chance of winning is an estimated {p} (95% interval {low} to {high})."
        "По доигранным отсюда партиям шанс на победу оценивается в {p} (95%-й интервал: от {low} до {high})."
        "Pelas partidas jogadas a partir daqui, a chance de vitória é estimada em {p} (intervalo de 95%: de {low} a \
         {high})."
    }
    why_look_ahead(p) {
        "Looking ahead, it leaves the best prospects: the chance that it is safe and proves another cell safe is \
         {p}."
        "У этого хода лучшие перспективы: с вероятностью {p} он безопасен и укажет ещё одну безопасную клетку."
        "Olhando adiante, ela tem as melhores perspectivas: a chance de ser segura e provar que outra também é chega \
         a {p}."
    }
}
