within RoadRig.Internal;
partial model TrailerDynamics "One rigid body with six degrees of freedom, any number of axles and two hitches"
  extends TrailerParameters;
  extends TrailerPorts;
  extends AirLoads(Cd=0.3);
  extends WindAngleTable;
  parameter Units.Acceleration g = 9.81 "Gravity" annotation(Dialog(tab="Environment", group="Air and gravity"));
  parameter Units.Length Xe_o[3] = {0, 0, 0} "Initial position of the loaded CM, earth axes"
    annotation(Dialog(tab="Initialization"));
  parameter Units.Velocity xbdot_o[3] = {0, 0, 0} "Initial velocity of the loaded CM, body axes"
    annotation(Dialog(tab="Initialization"));
  parameter Units.Angle eul_o[3] = {0, 0, 0} "Initial roll, pitch, yaw" annotation(Dialog(tab="Initialization"));
  parameter Units.AngularVelocity p_o[3] = {0, 0, 0} "Initial angular velocity, body axes"
    annotation(Dialog(tab="Initialization"));
  parameter Boolean wrapAng = true "Wrap the reported Euler angles to -pi..pi" annotation(Dialog(tab="Outputs"));

  Units.Angle attitude[3](each stateSelect=StateSelect.always) "Roll, pitch, yaw, never wrapped";
protected
  parameter Units.Length axleAhead[axles] "Chassis CM to each axle, forward";
  parameter Units.Length track[axles];
  final parameter Units.Length hardpoint[hardpoints, 3] = {
    origin + {axleAhead[div(k + 1, 2)], (if mod(k, 2) == 1 then -0.5 else 0.5)*track[div(k + 1, 2)], 0}
    for k in 1:hardpoints} "From the loaded CM, body axes; left then right";

  Real sine[3] = sin(attitude);
  Real cosine[3] = cos(attitude);
  Units.Force weight[3] "Body axes";
  Units.Force airForce[3] "Body axes";
  Units.Torque airMoment[3] "Body axes";
  // These sums are kept apart so that the processor can work on them while it waits for the air's loads.
  Units.Force appliedForce[3] "All forces but the air's";
  Units.Torque pureMoment[3] "The moments given as inputs";
  Units.Torque leverMoment[3] "Of the forces at the hardpoints and hitches";
  Units.Torque moment[3] "Sum of all moments about the loaded CM, body axes";
  Real angularMomentum[3](each unit="kg.m2/s") "About the loaded CM, body axes";
  // Masses joined to the body make its loads part of a linear system. Torn elsewhere, that system would
  // divide by entries of inverseInertia, which may be 0.
  Units.Force force[3] "Sum of all forces, body axes" annotation(__OpenModelica_tearingSelect=TearingSelect.always);
  Units.Torque acceleratingMoment[3] "What the gyroscopic moment leaves"
    annotation(__OpenModelica_tearingSelect=TearingSelect.always);
  Units.AngularVelocity yawRate;
initial equation
  Xe = Xe_o;
  Vb = xbdot_o;
  attitude = eul_o;
  pqr = p_o;
equation
  // Yaw about z, then pitch about y, then roll about x.
  DCM = [1, 0, 0; 0, cosine[1], sine[1]; 0, -sine[1], cosine[1]]
    *[cosine[2], 0, -sine[2]; 0, 1, 0; sine[2], 0, cosine[2]]
    *[cosine[3], sine[3], 0; -sine[3], cosine[3], 0; 0, 0, 1];
  Ve = transpose(DCM)*Vb;
  der(Xe) = Ve;
  yawRate = (pqr[2]*sine[1] + pqr[3]*cosine[1])*Checks.secantOfPitch(cosine[2]);
  der(attitude) = {pqr[1] + yawRate*sine[2], pqr[2]*cosine[1] - pqr[3]*sine[1], yawRate};
  for i in 1:3 loop
    Euler[i] = noEvent(if wrapAng and abs(attitude[i]) > 3 then atan2(sine[i], cosine[i]) else attitude[i]);
  end for;

  airVelocity = Vb - DCM*WindXYZ;
  airTemperature = noEvent(if abs(AirTemp) <= 0 then defaultTemperature else Checks.kelvin("AirTemp", AirTemp));
  windAngle = noEvent(atan2(airVelocity[2], abs(airVelocity[1])));
  airForce = {drag, -dynamicForce*windCoefficients[1], lift};
  airMoment = -dynamicForce*(a + c)*{windCoefficients[2], Cpm, windCoefficients[3]};

  weight = DCM*{0, 0, loadedMass*g};
  appliedForce = FSusp*ones(hardpoints) + FhF + FhR + FExt + weight;
  pureMoment = MSusp*ones(hardpoints) + MhF + MhR + MExt;
  leverMoment = sum(cross(hardpoint[k, :], FSusp[:, k]) for k in 1:hardpoints)
    + cross(frontHitch, FhF) + cross(rearHitch, FhR);
  force = appliedForce + airForce;
  moment = pureMoment + leverMoment + airMoment;

  // Newton and Euler in turning axes: M (dV/dt + w x V) = force, and J dw/dt + w x (J w) = moment.
  der(Vb) = inverseMass*force - cross(pqr, Vb);
  angularMomentum = loadedInertia*pqr;
  acceleratingMoment = moment - cross(pqr, angularMomentum);
  der(pqr) = inverseInertia*acceleratingMoment;
end TrailerDynamics;
