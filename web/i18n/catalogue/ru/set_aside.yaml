# Machine-translated from English.
"Attempts set aside: %d": "Отложенных попыток: %d"
"Grade again": "Проверить снова"
"Grade them all again": "Проверить все снова"
"The grader could not check this attempt": "Эту попытку не удалось проверить"
"The grader failed on these several times, so they have no mark yet. Mend the cause, then send them again. Each counts from the time when it was submitted.": "Система проверки несколько раз дала сбой на этих попытках, поэтому оценки у них пока нет. Устраните причину и отправьте их снова. Каждая засчитывается по времени её отправки учащимся."
"The grader is not ready. Attempts are kept, and will be graded when it is.": "Система проверки не готова. Попытки сохраняются и будут проверены, когда она заработает."
"This does not count against you. Your instructor can see it and have it graded again, and it will count from the time when you submitted it. You can go on working and press Check again.": "Это не засчитывается вам как ошибка. Преподаватель видит попытку и может отправить её на проверку снова; она будет засчитана по времени, когда вы её отправили. Можно продолжать работу и снова нажать «Проверить»."
