within RoadRig.Internal;
partial model WindAngleTable "Three coefficients against wind angle: linear between rows, constant beyond"
  parameter Integer nBeta = 11 "Rows in use of the wind-angle table"
    annotation(Dialog(tab="Environment", group="Wind-angle table"));
  parameter Units.Angle beta_w[40] =
    cat(1, {0, 0.001, 0.002, 0.003, 0.004, 0.005, 0.006, 0.007, 0.008, 0.009, 0.01}, zeros(29))
    "Wind-angle table: angles, increasing" annotation(Dialog(tab="Environment", group="Wind-angle table"));
  parameter Units.Ratio Cs[40] = cat(1, {0, 0.01, 0.02, 0.03, 0.04, 0.05, 0.06, 0.07, 0.08, 0.09, 0.1}, zeros(29))
    "Wind-angle table: side force coefficient" annotation(Dialog(tab="Environment", group="Wind-angle table"));
  parameter Units.Ratio Cym[40] =
    cat(1, {0, 0.001, 0.002, 0.003, 0.004, 0.005, 0.006, 0.007, 0.008, 0.009, 0.01}, zeros(29))
    "Wind-angle table: yaw moment coefficient" annotation(Dialog(tab="Environment", group="Wind-angle table"));
  parameter Units.Ratio Crm[40] = zeros(40) "Wind-angle table: roll moment coefficient"
    annotation(Dialog(tab="Environment", group="Wind-angle table"));
protected
  constant Integer groupSize = 8;
  constant Units.Angle unreachable = 1e30;
  final parameter Boolean mirrored = beta_w[1] >= 0 "The table is an odd function through the origin";
  final parameter Units.Angle knot[41] =
    cat(1, {min(beta_w[1], 0)}, {if k <= nBeta then beta_w[k] else unreachable for k in 1:40})
    "The origin if mirrored, then the rows";
  final parameter Real level[3, 41] = [if mirrored then zeros(3) else {Cs[1], Crm[1], Cym[1]}, {Cs, Crm, Cym}];
  final parameter Real slope[3, 40] = {
    (level[i, k + 1] - level[i, k])/(if knot[k + 1] > knot[k] then knot[k + 1] - knot[k] else unreachable)
    for k in 1:40, i in 1:3} "From each knot to the next";
  final parameter Units.Angle lastAngle = sum(if k == nBeta then beta_w[k] else 0 for k in 1:40);
  Units.Angle windAngle "Set by the body";
  Real windCoefficients[3] "Of side force, roll moment and yaw moment";
  Real side "-1 on the mirrored half";
  Units.Angle angle "Within the table";
initial equation
  Checks.increasing("beta_w", beta_w, "nBeta", nBeta);
  assert(abs(beta_w[1]) > 0 or abs(Cs[1]) <= 0, "Cs[1] must be 0: a table that starts at angle 0 is mirrored");
  assert(abs(beta_w[1]) > 0 or abs(Crm[1]) <= 0, "Crm[1] must be 0: a table that starts at angle 0 is mirrored");
  assert(abs(beta_w[1]) > 0 or abs(Cym[1]) <= 0, "Cym[1] must be 0: a table that starts at angle 0 is mirrored");
equation
  side = noEvent(if mirrored and windAngle < 0 then -1 else 1);
  angle = noEvent(min(side*windAngle, lastAngle));
  // At most one term of each sum is not 0: this is a search for the group, then for the row in it.
  // A function with a loop would be shorter, but OpenModelica passes arrays to functions slowly.
  for i in 1:3 loop
    windCoefficients[i] = side*noEvent(if angle <= knot[1] then level[i, 1] else sum(
      if angle > knot[first] and angle <= knot[first + groupSize] then sum(
        if angle > knot[first + k - 1] and angle <= knot[first + k] then
          level[i, first + k - 1] + slope[i, first + k - 1]*(angle - knot[first + k - 1])
        else 0 for k in 1:groupSize)
      else 0 for first in 1:groupSize:40));
  end for;
end WindAngleTable;
