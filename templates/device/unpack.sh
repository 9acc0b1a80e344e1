# Unpacks its input into FOLDER. The rest of it is read too, since the sender would else wait.
cd "$1" || exit
tar -xof -
status=$?
cat >/dev/null
exit $status
