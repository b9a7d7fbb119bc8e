# Machine-translated from English.
"Since you opened this page, this was changed to “%s”. Send the form again to replace that with yours.": "След като отворихте страницата, стойността е променена на „%s“. Изпратете формуляра отново, за да я замените с вашата."
"Since you opened this page, this was cleared. Send the form again to replace that with yours.": "След като отворихте страницата, стойността е изтрита. Изпратете формуляра отново, за да запазите вашата."
"That cohort has been deleted. Choose another.": "Тази група е изтрита. Изберете друга."
"The server's database is damaged or missing, so nothing can be saved. Tell whoever runs this site.": "Базата данни на сървъра е повредена или липсва, затова нищо не може да се запази. Съобщете на администратора на сайта."
