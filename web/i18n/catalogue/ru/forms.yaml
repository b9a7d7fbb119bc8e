# Machine-translated from English.
"Since you opened this page, this was changed to “%s”. Send the form again to replace that with yours.": "После того как вы открыли страницу, значение изменили на «%s». Отправьте форму ещё раз, чтобы заменить его своим."
"Since you opened this page, this was cleared. Send the form again to replace that with yours.": "После того как вы открыли страницу, значение удалили. Отправьте форму ещё раз, чтобы сохранить своё."
"That cohort has been deleted. Choose another.": "Эта группа удалена. Выберите другую."
"The server's database is damaged or missing, so nothing can be saved. Tell whoever runs this site.": "База данных сервера повреждена или пропала, поэтому ничего нельзя сохранить. Сообщите администратору сайта."
