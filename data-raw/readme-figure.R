# Draws the README's picture: Rscript data-raw/readme-figure.R
library(judgr)

set.seed(1)
seen <- subset(sim_events, task == "bus" & participant <= 3)
guessed <- subset(sim_events_prior, task == "bus")
ggplot2::ggsave(
  "man/figures/positions.png", autoplot(mallows_fit(seen, prior = guessed)),
  width = 5.5, height = 3.6, dpi = 110
)
