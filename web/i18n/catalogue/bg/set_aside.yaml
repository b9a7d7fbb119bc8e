# Machine-translated from English.
"Attempts set aside: %d": "Отложени опити: %d"
"Grade again": "Оцени отново"
"Grade them all again": "Оцени всички отново"
"The grader could not check this attempt": "Този опит не можа да бъде проверен"
"The grader failed on these several times, so they have no mark yet. Mend the cause, then send them again. Each counts from the time when it was submitted.": "Системата за проверка няколко пъти не се справи с тези опити, затова още нямат оценка. Отстранете причината и ги изпратете отново. Всеки се зачита от момента, в който е предаден."
"The grader is not ready. Attempts are kept, and will be graded when it is.": "Системата за проверка не е готова. Опитите се пазят и ще бъдат оценени, когато заработи."
"This does not count against you. Your instructor can see it and have it graded again, and it will count from the time when you submitted it. You can go on working and press Check again.": "Това не се брои във ваша вреда. Преподавателят вижда опита и може да го изпрати за оценяване отново; той ще се зачете от момента, в който сте го предали. Можете да продължите работата и да поискате нова проверка."
