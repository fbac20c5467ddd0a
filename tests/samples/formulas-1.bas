# The town formulas, as the Apple evaluates them. docs/town.md names their inputs.
#
# Formula N is the subroutine at line 100 * N, and leaves its result in R. The rules module sets
# its variables first: the inputs, and in P, T, CM and RM the entries of TINFO that they select.

# buy
100 M=IX/100: R=INT(P^2/5*M+1): RETURN

# sell
200 R=INT(P^2/8): RETURN

# spell-limit
300 R=INT(L*I^1.177/90*K+1-3*(K=3)): RETURN

# spell-cost
400 M=IX/100: R=INT(M*9000/C/I*L/(9-K)): RETURN

# spell-learned
500 R=RND(-Z): R=RND(1)*100<I*5: RETURN

# spell-opens
600 R=T: RETURN

# spell-points
700 R=N-4*INT((N-1)/4): RETURN

# experience-margin
800 IF K=0 THEN A=(2*D+S)/19.8
810 IF K=1 THEN A=(S+I+D)/49.5
820 IF K=2 THEN A=(S+I+C)/52.8
830 IF K=3 THEN A=(D+2*S)/33
840 IF K=4 THEN A=(S+2*I)/36.3
850 IF K=5 THEN A=(2*I+U)/42.9
860 R=INT(X-(1000*(-.8+1.8^L)/A)): RETURN

# training-cost
900 M=IX/100: R=INT(M*(20-C)^2*L^2.2): IF R>15000 THEN R=15000
910 RETURN

# attribute
1000 R=RND(-Z): R=INT(RND(1)^.6*6)+INT(RND(1)^.6*6)+INT(RND(1)^.6*6)+3
1010 R=R+CM-10: IF R>18 THEN R=18
1020 R=R+RM-10: IF R<3 THEN R=3
1030 IF R>21 THEN R=21
1040 RETURN

# hit-points
1100 R=RND(-Z): R=0: FOR J=1 TO T*(CO+5)/16: R=R+INT(RND(1)*3+1): NEXT
1110 IF R<=PV THEN R=PV+1
1120 IF R>255 THEN R=255
1130 RETURN

# magic-ceiling
1200 R=T: RETURN

# skill
1300 R=INT((PV+T)/2+BA-49.5): IF R<PV THEN R=PV
1310 IF R<1 THEN R=1
1320 IF R>255 THEN R=255
1330 RETURN

# inn
1400 R=RND(-Z): R=MX+(RND(1)<.2*(T-MX)): RETURN

# gold-share
1500 R=INT(SH*(E/SS)): RETURN

# experience-share
1600 R=INT(SH*(10*E/SS)): RETURN

# healing-potion
1700 R=INT((N-100)^2): RETURN

# magic-potion
1800 R=N*3-330: RETURN

# wand
1900 R=V: IF U>11 THEN R=V+(V<20)+(V<9)+(V<18)
1910 RETURN

# party-score
2000 R=10*RU+20*OB: RETURN

# mystic
2100 GOSUB 2000: P=R: R=5*(BE>150)+(P>10)+(P>60)+(P>90)
2110 IF P>50 AND OB=0 THEN R=4
2120 IF R>5 THEN R=5
2130 RETURN
