# Machine-translated from English.
"A percentage is unclear here: 50 per cent could mean 50 or 0.5. Write the number that the question asks for, with no sign.": "Проценты здесь можно понять двояко: 50 процентов — это 50 или 0.5. Напишите число, о котором спрашивают, без знака процента."
"Is that a share or a percentage? Write it in per cent, with the per cent sign after it.": "Это доля или проценты? Напишите ответ в процентах, со знаком процента."
"It is not clear what the text beside the number means. Write only the number.": "Непонятно, что означает текст рядом с числом. Напишите только число."
"That dot or comma could mark thousands or a fraction. Leave it out, as in 1500, or change the number of decimals, as in 1.5 or 1.1250.": "Точка или запятая здесь может отделять и тысячи, и дробную часть. Уберите её (1500) или измените число знаков после неё (1.5 или 1.1250)."
"This answer is in “%s”. Write only the number, in that unit.": "Единица ответа — «%s». Напишите только число в этих единицах."
