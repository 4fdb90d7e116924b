name: Decontaminated ratings
description: Data checks, the fit, plots, tables and APA prose for a rating study.
create_dir: false
