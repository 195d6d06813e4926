#!/bin/sh
# Exports the lecture's figures. Run it in this folder, then: quarto render lecture.qmd
set -e

rocviz export criterion -o figures/criterion.html --slide --assets figures/assets --theme light \
  --title "Where would you draw the line?" --controls criterion,play,reset --readouts tpr,fpr

rocviz export criterion -o figures/separation.html --slide --assets figures/assets --theme light \
  --title "A better test moves the whole curve" --set d_prime=2 --pin d_prime=1 --controls d_prime,family,reset \
  --readouts tpr,fpr,auc

rocviz export precision-recall -o figures/screening.html --slide --assets figures/assets --theme light \
  --title "One in fifty is ill. How many positives are?" --vocabulary medicine --covered \
  --set d_prime=2 --set criterion=1 --set prevalence=0.02 --controls prevalence,reset --readouts tpr,fpr,ppv
