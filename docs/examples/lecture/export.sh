#!/bin/sh
# Exports the lecture's figures and its handout. Run it in this folder, then: quarto render lecture.qmd
set -e

# The figure's own build: noise, signal, the line, the four outcomes, the point, the sweep, the area.
rocviz export criterion -o figures/story.html --slide --assets figures/assets --theme light \
  --title "From two distributions to one curve" --build --controls criterion,play,reset --readouts tpr,fpr,auc

# The same in German, with its captions. To use it, name it in lecture.qmd.
rocviz export criterion -o figures/story-de.html --slide --assets figures/assets --theme light \
  --language de --build --controls criterion,play,reset --readouts tpr,fpr,auc

# No steps: the lecturer drags.
rocviz export criterion -o figures/criterion.html --slide --assets figures/assets --theme light \
  --title "Try it: no criterion leaves the curve" --controls criterion,play,reset --readouts tpr,fpr

rocviz export criterion -o figures/separation.html --slide --assets figures/assets --theme light \
  --title "A better test moves the whole curve" --set d_prime=2 --pin d_prime=1 --controls d_prime,family,reset \
  --readouts tpr,fpr,auc

# A build of the lecturer's own, which holds the answer back.
rocviz export precision-recall -o figures/screening.html --slide --assets figures/assets --theme light \
  --title "How many who test positive are ill?" --vocabulary medicine \
  --set d_prime=2 --set criterion=1 --set prevalence=0.5 --controls prevalence,reset --readouts tpr,fpr,ppv \
  --hide precision-recall,ppv --caption "In a clinic, half of the patients are ill." \
  --step 'prevalence=0.02&pin.on=true&caption=In screening it is one in fifty. Make a guess.' \
  --step 'hide=&caption=About one in ten. The dotted curve is the clinic.'

# The rest needs rocviz[pictures]: a picture for each step, and a question on blank axes.
rocviz export criterion -o handout/story.svg --build --no-handles --white --readouts tpr,fpr,auc
rocviz export criterion -o handout/question.pdf --no-answers --no-handles --white --hide point,curve,area \
  --title "Mark this criterion's point on the ROC, and sketch the curve."
