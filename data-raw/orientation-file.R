# Simulates a study of orientations, and saves it as PsychoPy might. Run from
# the package root, with judgr installed: Rscript data-raw/orientation-file.R
set.seed(1)
trials <- judgr::serial_simulate(16, 240, pull = -1, response_pull = 4)
rows <- data.frame(
  participant = sprintf("p%02d", trials$participant),
  block = ceiling(trials$trial / 80), trials.thisN = (trials$trial - 1) %% 80,
  ori = round(trials$stimulus) %% 180, response = round(trials$rating) %% 180
)
rows$response[sample(nrow(rows), 20)] <- NA
file <- gzfile("inst/extdata/orientations.csv.gz")
utils::write.csv(rows, file, row.names = FALSE, quote = FALSE, na = "")
