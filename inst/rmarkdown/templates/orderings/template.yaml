name: An order from witnesses
description: Data checks, the fit, plots, tables and APA prose for a study of orderings.
create_dir: false
