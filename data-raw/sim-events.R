# Simulates the study in data/sim_events*.rda, which has the design of Hemmer,
# Steyvers and Miller (2010). The events and every parameter are made up. Run
# from the package root, with judgr installed: Rscript data-raw/sim-events.R
library(judgr)

events <- list(
  morning = c(
    "wakes up", "gets out of bed", "showers", "dries hair", "gets dressed",
    "makes toast", "eats breakfast", "brushes teeth", "puts on coat",
    "locks door"
  ),
  wedding = c(
    "guests arrive", "groom waits", "bride enters", "vows", "rings", "kiss",
    "confetti", "photographs", "speeches", "first dance"
  ),
  bus = c(
    "packs bag", "leaves house", "walks to stop", "waits", "bus arrives",
    "doors open", "climbs steps", "greets driver", "sits down", "bus leaves"
  ),
  yogurt = c(
    "spoon spins", "cow sings", "girl waves", "peach falls", "clouds part",
    "robot bows", "lid pops", "twins jump", "kite rises", "bell rings"
  ),
  pizza = c(
    "drummer", "moon", "red scooter", "chef winks", "dancing cat", "volcano",
    "umbrella", "cheese", "sumo wrestler", "fireworks"
  ),
  clay = c(
    "fish", "hat", "snake", "ball", "tree", "face", "boat", "star", "hand",
    "bird"
  )
)
types <- rep(c("stereotyped", "random"), each = 3)

# Mean thetas. For stereotyped events, witnesses recall better, the prior group
# agrees more, and what it expects lies closer to what happened.
witness_theta <- c(stereotyped = 0.6, random = 0.4)
prior_theta <- c(stereotyped = 0.5, random = 0.05)
theta_star <- c(stereotyped = 1.2, random = 0.05)

set.seed(2010)
# People keep their standing from one task to the next.
witness_skill <- rgamma(28, 2.5, 2.5)
prior_skill <- rgamma(16, 6, 6)

one_group <- function(task, type, centre, theta, first_id) {
  rows <- mallows_simulate(centre, length(theta), theta)
  tibble::tibble(
    task = task, type = type, participant = rows$participant + first_id - 1L,
    item = rows$item, position = rows$position
  )
}

all_tasks <- function(make) {
  do.call(rbind, unname(Map(make, names(events), types, events)))
}

sim_events <- all_tasks(function(task, type, truth) {
  one_group(task, type, truth, witness_theta[[type]] * witness_skill, 1L)
})
sim_events_prior <- all_tasks(function(task, type, truth) {
  natural <- rmallows(1, truth, theta_star[[type]])[1, ]
  one_group(task, type, natural, prior_theta[[type]] * prior_skill, 101L)
})
sim_events_truth <- all_tasks(function(task, type, truth) {
  tibble::tibble(task = task, type = type, item = truth, position = 1:10)
})

for (name in c("sim_events", "sim_events_prior", "sim_events_truth")) {
  path <- file.path("data", paste0(name, ".rda"))
  save(list = name, file = path, compress = "xz", version = 2)
}
