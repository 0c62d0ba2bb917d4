clouds: {lab: {auth: {password: wrong}}}
