name: Serial dependence
description: The pull of earlier trials on reproduced angles or magnitudes, in APA style.
create_dir: false
