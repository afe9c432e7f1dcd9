within RoadRig.Internal;
partial model TrailerParameters "The chassis and its seven loads, and the one rigid body that they make"
  parameter Units.Mass m = 2000 "Chassis mass, without the loads" annotation(Dialog(group="Chassis"));
  parameter Units.Inertia Iveh[3, 3] = [430, 0, 0; 0, 1900, 0; 0, 0, 2100]
    "Chassis inertia tensor about its own CM, body axes" annotation(Dialog(group="Chassis"));
  parameter Units.Length a = 1.4 "Chassis CM to the front axle, positive when the axle is ahead"
    annotation(Dialog(group="Axles"));
  parameter Units.Length c = 1.9 "Chassis CM to the rear axle, positive when the axle is behind"
    annotation(Dialog(group="Axles"));
  parameter Units.Length d = 0 "Centreline to the chassis CM, positive to the right"
    annotation(Dialog(group="Chassis"));
  parameter Units.Length h = 0.35 "Height of the chassis CM above the axle plane"
    annotation(Dialog(group="Chassis"));
  parameter Units.Length w_f = 1.9 "Front track" annotation(Dialog(group="Axles"));

  parameter Units.Length dh_f = 1 "Chassis CM to the front hitch, positive when the hitch is ahead"
    annotation(Dialog(group="Front hitch"));
  parameter Units.Length hl_f = 0 "Centreline to the front hitch, positive to the right"
    annotation(Dialog(group="Front hitch"));
  parameter Units.Length hh_f = 0.1 "Height of the front hitch above the axle plane"
    annotation(Dialog(group="Front hitch"));
  parameter Units.Length dh_r = 1 "Chassis CM to the rear hitch, positive when the hitch is behind"
    annotation(Dialog(group="Rear hitch"));
  parameter Units.Length hl_r = 0 "Centreline to the rear hitch, positive to the right"
    annotation(Dialog(group="Rear hitch"));
  parameter Units.Length hh_r = 0.1 "Height of the rear hitch above the axle plane"
    annotation(Dialog(group="Rear hitch"));

  parameter Units.Mass z1m = 0 "Front-end load: mass" annotation(Dialog(tab="Loads", group="Front end"));
  parameter Units.Length z1R[3] = {-0.25, 0.125, 0.15}
    "Front-end load: behind the front axle, right of the centreline, above the axle plane"
    annotation(Dialog(tab="Loads", group="Front end"));
  parameter Units.Inertia z1I[3, 3] = zeros(3, 3) "Front-end load: inertia tensor about its own CM, body axes"
    annotation(Dialog(tab="Loads", group="Front end"));
  parameter Units.Mass z2m = 0 "Overhead load: mass" annotation(Dialog(tab="Loads", group="Overhead"));
  parameter Units.Length z2R[3] = {1.4, 0, 0.8}
    "Overhead load: behind the front axle, right of the centreline, above the axle plane"
    annotation(Dialog(tab="Loads", group="Overhead"));
  parameter Units.Inertia z2I[3, 3] = zeros(3, 3) "Overhead load: inertia tensor about its own CM, body axes"
    annotation(Dialog(tab="Loads", group="Overhead"));
  parameter Units.Mass z3m = 0 "Front-left load: mass" annotation(Dialog(tab="Loads", group="Front left"));
  parameter Units.Length z3R[3] = {0.75, -0.5, 0.4}
    "Front-left load: behind the front axle, right of the centreline, above the axle plane"
    annotation(Dialog(tab="Loads", group="Front left"));
  parameter Units.Inertia z3I[3, 3] = zeros(3, 3) "Front-left load: inertia tensor about its own CM, body axes"
    annotation(Dialog(tab="Loads", group="Front left"));
  parameter Units.Mass z4m = 0 "Front-right load: mass" annotation(Dialog(tab="Loads", group="Front right"));
  parameter Units.Length z4R[3] = {0.75, 0.5, 0.4}
    "Front-right load: behind the front axle, right of the centreline, above the axle plane"
    annotation(Dialog(tab="Loads", group="Front right"));
  parameter Units.Inertia z4I[3, 3] = zeros(3, 3) "Front-right load: inertia tensor about its own CM, body axes"
    annotation(Dialog(tab="Loads", group="Front right"));
  parameter Units.Mass z5m = 0 "Rear-left load: mass" annotation(Dialog(tab="Loads", group="Rear left"));
  parameter Units.Length z5R[3] = {1.25, -0.5, 0.4}
    "Rear-left load: behind the front axle, right of the centreline, above the axle plane"
    annotation(Dialog(tab="Loads", group="Rear left"));
  parameter Units.Inertia z5I[3, 3] = zeros(3, 3) "Rear-left load: inertia tensor about its own CM, body axes"
    annotation(Dialog(tab="Loads", group="Rear left"));
  parameter Units.Mass z6m = 0 "Rear-right load: mass" annotation(Dialog(tab="Loads", group="Rear right"));
  parameter Units.Length z6R[3] = {1.25, 0.5, 0.4}
    "Rear-right load: behind the front axle, right of the centreline, above the axle plane"
    annotation(Dialog(tab="Loads", group="Rear right"));
  parameter Units.Inertia z6I[3, 3] = zeros(3, 3) "Rear-right load: inertia tensor about its own CM, body axes"
    annotation(Dialog(tab="Loads", group="Rear right"));
  parameter Units.Mass z7m = 0 "Rear-end load: mass" annotation(Dialog(tab="Loads", group="Rear end"));
  parameter Units.Length z7R[3] = {2, 0, 0.25}
    "Rear-end load: behind the front axle, right of the centreline, above the axle plane"
    annotation(Dialog(tab="Loads", group="Rear end"));
  parameter Units.Inertia z7I[3, 3] = zeros(3, 3) "Rear-end load: inertia tensor about its own CM, body axes"
    annotation(Dialog(tab="Loads", group="Rear end"));

  final parameter Units.Mass loadedMass = sum(partMass) "Mass of chassis and loads";
  final parameter Units.Length loadedCentre[3] = partMass*partPosition/loadedMass
    "Chassis CM to the loaded CM, body axes";
  // Parallel-axis theorem: each part adds its own tensor and m (r.r I - r r').
  final parameter Units.Inertia loadedInertia[3, 3] = Iveh + z1I + z2I + z3I + z4I + z5I + z6I + z7I
    + sum(secondMoment[i, i] for i in 1:3)*identity(3) - secondMoment
    "Inertia tensor of chassis and loads about the loaded CM, body axes";
protected
  final parameter Units.Mass partMass[8] = {Checks.positive("m", m),
    Checks.nonNegative("z1m", z1m), Checks.nonNegative("z2m", z2m), Checks.nonNegative("z3m", z3m),
    Checks.nonNegative("z4m", z4m), Checks.nonNegative("z5m", z5m), Checks.nonNegative("z6m", z6m),
    Checks.nonNegative("z7m", z7m)} "The chassis, then the loads";
  final parameter Units.Length partPosition[8, 3] = cat(1, zeros(1, 3),
    fill({a, -d, h}, 7) + {z1R, z2R, z3R, z4R, z5R, z6R, z7R}*diagonal({-1, 1, -1}))
    "Chassis CM to each part, body axes";
  final parameter Units.Length partOffset[8, 3] = partPosition - fill(loadedCentre, 8) "From the loaded CM";
  final parameter Units.Inertia secondMoment[3, 3] = transpose(partOffset)*diagonal(partMass)*partOffset;
  final parameter Real inverseMass(unit="1/kg") = 1/loadedMass;
  final parameter Real determinant =
    Checks.positiveDefinite("Iveh, together with the loads and their tensors z1I to z7I,", loadedInertia);
  final parameter Real inverseInertia[3, 3] = transpose({
    cross(loadedInertia[2, :], loadedInertia[3, :]),
    cross(loadedInertia[3, :], loadedInertia[1, :]),
    cross(loadedInertia[1, :], loadedInertia[2, :])})/determinant;

  final parameter Units.Length origin[3] = {0, -d, h} - loadedCentre
    "Loaded CM to the point of the centreline and the axle plane that is abreast of the chassis CM";
  final parameter Units.Length frontHitch[3] = origin + {dh_f, hl_f, -hh_f} "From the loaded CM, body axes";
  final parameter Units.Length rearHitch[3] = origin + {-dh_r, hl_r, -hh_r} "From the loaded CM, body axes";
initial equation
  Checks.symmetric("Iveh", Iveh);
  Checks.symmetric("z1I", z1I);
  Checks.symmetric("z2I", z2I);
  Checks.symmetric("z3I", z3I);
  Checks.symmetric("z4I", z4I);
  Checks.symmetric("z5I", z5I);
  Checks.symmetric("z6I", z6I);
  Checks.symmetric("z7I", z7I);
end TrailerParameters;
