"Late by %d days": {one: "Late by %d day", other: "Late by %d days"}
"Extension of %d days": {one: "Extension of %d day", other: "Extension of %d days"}
