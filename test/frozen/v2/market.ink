# title: The Night Market
LIST Basket = (bread), pears, honey, salt
EXTERNAL haggle(price)
VAR purse = 9.5
-> stalls

== stalls
Your basket holds {Basket}, and your purse {purse}.
<- fortune
* [Take what the grocer offers]
  ~ Basket += LIST_RANDOM((pears, honey, salt))
  -> stalls
* [Haggle for a lantern]
  ~ purse -= haggle(6)
  -> stalls
+ [Go home] -> END

= fortune
* [Have your fortune told]
  You will live to be {RANDOM(70, 110)}.
  -> stalls
