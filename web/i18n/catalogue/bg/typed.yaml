# Machine-translated from English.
"A percentage is unclear here: 50 per cent could mean 50 or 0.5. Write the number that the question asks for, with no sign.": "Процентът тук е двусмислен: 50 процента може да е 50 или 0.5. Напишете числото, за което се пита, без знака за процент."
"Is that a share or a percentage? Write it in per cent, with the per cent sign after it.": "Това дял ли е, или процент? Напишете отговора в проценти, със знака за процент."
"It is not clear what the text beside the number means. Write only the number.": "Не е ясно какво означава текстът до числото. Напишете само числото."
"That dot or comma could mark thousands or a fraction. Leave it out, as in 1500, or change the number of decimals, as in 1.5 or 1.1250.": "Точката или запетаята тук може да отделя както хилядите, така и дробната част. Пропуснете я (1500) или променете броя на знаците след нея (1.5 или 1.1250)."
"This answer is in “%s”. Write only the number, in that unit.": "Единицата на отговора е „%s“. Напишете само числото в тази единица."
