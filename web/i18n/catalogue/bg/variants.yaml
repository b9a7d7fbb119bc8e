# Machine-translated from English.
"Variant %s": "Вариант %s"
"Variant %s, which is no longer in the course": "Вариант %s, който вече не е в курса"
"You have finished this question in another variant, and that result stands. A retake brings a new one.": "Завършихте този въпрос в друг вариант и резултатът остава. При повторно решаване ще получите нов."
