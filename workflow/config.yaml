# The name of any analysis's command, such as scan, sets or lasso
command: sets

# The command's input options, without their dashes. Each takes a path or a list.
inputs:
  genotypes: [chr21.vcf.gz, chr22.vcf.gz]
  expression: expression.bed.gz
  covariates: covariates.tsv

# Any other options of the command. A switch takes true, and a list such as genes takes [G1, G2].
options:
  scope: 1Mb

shards: 20
out: results

# For each shard.
threads: 4
mem_mb: 8000
minutes: 240

merge_mem_mb: 16000

# How to start alteqtl.
program: [alteqtl]
