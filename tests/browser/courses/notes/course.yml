title: Notes alone
