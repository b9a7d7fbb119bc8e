# Machine-translated from English.
"Variant %s": "Вариант %s"
"Variant %s, which is no longer in the course": "Вариант %s, которого больше нет в курсе"
"You have finished this question in another variant, and that result stands. A retake brings a new one.": "Вы закончили этот вопрос в другом варианте, и результат сохранён. При повторном прохождении будет новый вариант."
