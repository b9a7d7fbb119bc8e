module course

go 1.26

require stalemate/exercises/kit v0.0.0

replace stalemate/exercises/kit => ./.kit
