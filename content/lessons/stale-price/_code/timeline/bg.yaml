# Machine-translated from English.
The stale price: Остарялата цена
"Make the shop show a stale price at ticks 7 and 8 only, in a run with exactly four misses.": "Накарайте магазина да покаже остаряла цена само на тикове 7 и 8, при точно четири пропуска."
TTL in ticks: TTL в тикове
Tick of the write: Тик на записа
The write goes: Записът минава
Through the repository: През хранилището
Past the cache: Покрай кеша
Through the repository, but the delete is lost: През хранилището, но изтриването се губи
Stale views: С остаряла цена
Hits, stale or not: Попадения, вкл. остарели
Misses: Пропуски
One view a tick: По едно преглеждане на тик
Database: База
Page: Страница
Views: Четения
The save deleted the copy, so the next view loaded the new price.: Записът изтри копието, затова следващото преглеждане зареди новата цена.
"Luck: the copy expired on the very tick of the write. The bug is still there.": "Късмет: копието изтече точно на тика на записа. Бъгът обаче си стои."
Nothing told the cache about the write. The page was still wrong when the run ended.: Никой не каза на кеша за записа. В края на изпълнението страницата още беше грешна.
The save worked, and the delete never arrived. The page was still wrong when the run ended.: Записът успя, но изтриването така и не пристигна. В края на изпълнението страницата още беше грешна.
"Nothing told the cache about the write. The page was wrong until the copy expired at tick {1}.": "Никой не каза на кеша за записа. Страницата беше грешна, докато копието не изтече на тик {1}."
"The save worked, and the delete never arrived. The page was wrong until the copy expired at tick {1}.": "Записът успя, но изтриването така и не пристигна. Страницата беше грешна, докато копието не изтече на тик {1}."
"hit": "попадение"
"miss": "пропуск"
"stale": "остаряло"
