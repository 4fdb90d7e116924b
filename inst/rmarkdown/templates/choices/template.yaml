name: Pairs or best-worst choices
description: Scores, reliability and APA prose for paired comparisons or best-worst choices.
create_dir: false
